"""JSON in its three shapes: {"square": rows}, bare rows, and a flat array of n² cells.

A parser checks the syntax first without building anything. The rows are then read one at a time,
so that a large square never exists as Python objects.
"""

import re
from collections.abc import Iterator
from math import isqrt

import msgspec
import numpy as np

from queensquare.core.errors import NotASquare, Unreadable
from queensquare.formats.reading import rows
from queensquare.formats.reading.numbers import Notation
from queensquare.formats.reading.rows import Frame, Job, Row

_OPENING = re.compile(rb'\s*+(\[|\{\s*+["}])')
_BETWEEN_ROWS = re.compile(rb"\s*+[\[,]\s*+\[")
_END = re.compile(rb"\s*+\]\s*+\Z")
_CELL = re.compile(r'\s*+("(?:[^"\\]++|\\.)*+"|[^,]*+)\s*+,')
_PIECE = 1 << 16  # bytes of a flat array that are read at once


class _Document(msgspec.Struct):
    square: msgspec.Raw = msgspec.Raw()
    window: msgspec.Raw = msgspec.Raw()


def read(text: bytes, job: Job) -> Frame | None:
    """None if the text is not JSON, though it may begin like it: MATLAB's matrices do."""
    if not (opening := _OPENING.match(text)):
        return None
    notes = []
    try:
        if opening[1] == b"[":
            msgspec.json.decode(text, type=msgspec.Raw)
        else:
            document = msgspec.json.decode(text, type=_Document)
            text = _square_of(document, text)
            if len(document.window):
                notes.append("The input is only a window of a larger square.")
    except RecursionError:
        raise Unreadable("The JSON is nested too deeply. A square is an array of rows.") from None
    except msgspec.DecodeError as error:
        if opening[1] == b"[":
            return None
        raise Unreadable(f"The body is not valid JSON: {error}.") from None
    nested = _BETWEEN_ROWS.match(text)
    return rows.framed(rows.collected((_nested if nested else _flat)(text, job), job), notes, job)


def _square_of(document: _Document, text: bytes) -> bytes:
    square = bytes(document.square)
    if not square.startswith(b"["):
        raise Unreadable('The JSON object needs a member "square" that is an array of rows.')
    # The parser keeps the last of two members, so look again with all but the first renamed.
    if text.find(b'"square"') != text.rfind(b'"square"'):
        head, key, tail = text.partition(b'"square"')
        first = msgspec.json.decode(head + key + tail.replace(key, b'"_"'), type=_Document).square
        if len(first) and first != document.square:
            raise Unreadable('The JSON object has two members named "square". Send one.')
    return square


def _nested(text: bytes, job: Job) -> Iterator[Row]:
    position = index = 0
    while opening := _BETWEEN_ROWS.match(text, position):
        position = text.index(b"]", opening.end()) + 1
        cells = text[opening.end() : position - 1]
        if b"[" in cells:
            raise NotASquare(f"Row {index} holds an array, where only cells belong.", row=index)
        yield _row(cells, job, index)
        index += 1
    if not _END.match(text, position):
        raise NotASquare(f"Row {index} is not an array of cells.", row=index)


def _flat(text: bytes, job: Job) -> Iterator[Row]:
    text = text.strip()[1:-1]
    if not text.strip():
        return
    if b"[" in text or b"{" in text:
        raise NotASquare("The array must hold only rows, or only cells.")
    count = text.count(b",") + 1
    job.check_order(order := isqrt(count))
    if order * order != count:
        raise NotASquare(f"A flat array needs a square number of cells, not {count}.")
    # Each row ends at every n-th comma.
    ends: list[int] = []
    seen = 0
    for start in range(0, len(text), _PIECE):
        piece = np.frombuffer(text[start : start + _PIECE], dtype=np.uint8)
        commas = start + np.flatnonzero(piece == ord(","))
        ends += commas[(-1 - seen) % order :: order].tolist()
        seen += len(commas)
    for index, (before, end) in enumerate(zip([-1, *ends], [*ends, len(text)], strict=True)):
        yield _row(text[before + 1 : end], job, index)


def _row(cells: bytes, job: Job, index: int) -> Row:
    job.check_line(len(cells))
    if (row := rows.quick_row(cells, job)) is not None:
        return row
    texts = (_unquoted(cell.strip(), job) for cell in _CELL.findall(cells.decode() + ","))
    return rows.careful_row(texts, Notation(), job, index)


def _unquoted(cell: str, job: Job) -> str:
    if not cell.startswith('"'):
        return "" if cell == "null" and job.blanks else cell
    try:
        return msgspec.json.decode(cell, type=str).strip().replace("\N{MINUS SIGN}", "-")
    except msgspec.DecodeError:
        return cell
