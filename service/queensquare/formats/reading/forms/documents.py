"""JSON: a grid, a flat array of n² cells, an array of either, or an object that holds one.

Only the outline is parsed, in which each innermost array stands for itself by a number. The cells
are read from the text, a row at a time, so that a large square never exists as Python objects.
"""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from math import isqrt
from typing import Any

import msgspec

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotASquare, Refusal, Unreadable, quoted
from queensquare.formats.reading.finding.choice import are_several
from queensquare.formats.reading.finding.refusals import after, why_not_square
from queensquare.formats.reading.job import LEAST_ORDER, PIECE, Job
from queensquare.formats.reading.numbers import Notation
from queensquare.formats.reading.rows import Row, folded
from queensquare.formats.reading.squares import Square, is_square
from queensquare.formats.reading.tokens import Line, Table, excerpt, read_rows

_OPENING = re.compile(rb'\s*+(\[|\{\s*+["}])')
_STRING = rb'"(?:[^"\\]++|\\.)*+"?'
_STRUCTURE = re.compile(rb"[\[{]|" + _STRING, re.DOTALL)
_INNERMOST = re.compile(rb'\[(?:[^\[\]{"]++|%b)*+\]' % _STRING, re.DOTALL)
_CELLS = msgspec.json.Decoder(list[msgspec.Raw])
_LONGEST_OUTLINE = 1 << 24  # bytes, which are parsed into Python objects
_MEMBERS = ("square", "squares")  # of this service's own answers, whose other members are ignored

Grid = list[int]  # the numbers of its innermost arrays


class _NotJson(Exception):
    pass


class _Members(list[tuple[str, Any]]):
    """An object, with any repeated name kept."""


def read(text: bytes, job: Job) -> list[Square] | None:
    """None if the text is not JSON, though it may begin like it: MATLAB's matrices do."""
    if not (opening := _OPENING.match(text)):
        return None
    notes: list[str] = []
    try:
        outline, spans = _outline(text, job)
        values = list(_parsed(outline))
        grids = _grids(values[0] if len(values) == 1 else values, notes)
        job.check_count(len(grids))

        def lines() -> Iterator[Line]:
            for index, grid in enumerate(grids):
                for r, (start, stop) in enumerate(map(spans.__getitem__, grid)):
                    if not (cells := excerpt(text, start, stop, b" \t\r\n")):
                        what = f"Row {r} has" if len(grid) > 1 else "The square has"
                        raise NotASquare(f"{what} no cells.", index=index)
                    yield index, cells

        rows = read_rows(Table(lines, b",", lambda cells: _cut(cells, job), Notation(), []), job)
    except RecursionError:
        raise Unreadable("The JSON is nested too deeply. A square is an array of rows.") from None
    except _NotJson as error:
        if opening[1] == b"[":
            return None
        raise Unreadable(f"The body is not valid JSON: {error}.") from None
    squares: list[Square] = []
    for _, group in groupby(rows, lambda row: row.line):
        try:
            squares += _squares(list(group), job)
        except Refusal as refusal:
            raise after(len(squares), refusal) from None
    squares[0].notes.extend(dict.fromkeys(notes))
    return squares


def _outline(text: bytes, job: Job) -> tuple[bytes, list[tuple[int, int]]]:
    """The text with [k] for its k-th innermost array, and where the cells of each are."""
    outline = bytearray()
    spans: list[tuple[int, int]] = []
    done = position = containers = 0
    while token := _STRUCTURE.search(text, position, position + _LONGEST_OUTLINE):
        start, position = token.span()
        if text[start] == ord("[") and (stop := _end_of_innermost(text, start)):
            outline += b"%b[%d]" % (text[done:start], len(spans))
            spans.append((start + 1, stop - 1))
            done = position = stop
        containers += text[start] != ord('"')
        if containers % 1024 == 0:
            checkpoint()
            job.check_growth(containers // 2, min(position, job.total_limit**2))
        if len(outline) + position - done > _LONGEST_OUTLINE:
            break
    if len(outline) + len(text) - done > _LONGEST_OUTLINE:
        raise _NotJson("too much of it is not cells")
    return bytes(outline) + text[done:], spans


def _end_of_innermost(text: bytes, start: int) -> int:
    """Past the array that starts here, or 0 if it holds another or an object."""
    inner = text.find(b"[", start + 1)
    stop = text.find(b"]", start, len(text) if inner < 0 else inner)
    is_simple = stop > 0 and all(text.find(sign, start, stop) < 0 for sign in (b"{", b"\\"))
    if is_simple and (text.find(b'"', start, stop) < 0 or text.count(b'"', start, stop) % 2 == 0):
        return stop + 1
    match = _INNERMOST.match(text, start, start + 16 * PIECE)  # a string may hold brackets
    return match.end() if match else 0


def _parsed(outline: bytes) -> Iterator[Any]:
    """Each value: there may be one to a line."""
    decoder = json.JSONDecoder(object_pairs_hook=_Members, parse_int=str, parse_float=str)
    text, position = outline.decode(errors="replace"), 0
    try:
        while following := re.compile(r"\S").search(text, position):
            if position and not text.startswith("{", following.start()):
                raise json.JSONDecodeError("Extra data", text, following.start())
            value, position = decoder.raw_decode(text, following.start())
            yield value
    except json.JSONDecodeError as error:
        where = quoted(text[error.pos :], 20) if error.pos < len(text) else "the end"
        raise _NotJson(f"{error.msg.lower().removesuffix(' at')} at {where}") from None


def _is_innermost(value: Any) -> bool:
    return type(value) is list and len(value) == 1 and isinstance(value[0], str)


def _grids(value: Any, notes: list[str]) -> list[Grid]:
    if _is_innermost(value := _held(value, notes)):
        return [[int(value[0])]]
    value = [_held(item, notes) for item in value]
    if all(map(_is_innermost, value)):
        return [[int(row[0]) for row in value]]
    for r, item in enumerate(value):
        if not isinstance(item, list):
            raise NotASquare(f"Row {r} is not an array of cells.", row=r)
        if _is_innermost(item) != _is_innermost(value[0]):
            raise NotASquare(f"Row {r} is not nested as row 0 is.", row=r)
    return [grid for item in value for grid in _grids(item, notes)]


def _held(members: Any, notes: list[str]) -> Any:
    """The member that holds an object's squares. Any other value is given back."""
    if not isinstance(members, _Members):
        return members
    if any(name == "window" for name, _ in members):
        notes.append("The input is only a window of a larger square.")
    known = next((name for name in _MEMBERS if any(name == each for each, _ in members)), None)
    if known:
        found = [(name, value) for name, value in members if name == known]
    else:  # rows before flat arrays, which may be only the labels
        found = [(name, value) for name, value in members if _depth(value) > 1]
        found = found or [(name, value) for name, value in members if _depth(value)]
    if len(found) > 1:
        both = " and ".join(quoted(name) for name, _ in found[:2])
        raise Unreadable(f"The JSON object has two members that may be the square: {both}.")
    if not found or not _depth(found[0][1]):
        raise Unreadable('The JSON object needs a member "square" that is an array of rows.')
    name, value = found[0]
    if name.lower().removesuffix("s") in ("column", "col"):
        raise NotASquare(f"The member {quoted(name)} fills the square by column. Send its rows.")
    if not known and len(notes) < 8:
        notes.append(f"Took the member {quoted(name)} for the square.")
    return [value] if name == "square" and _is_innermost(value) else _held(value, notes)


def _depth(value: Any) -> int:
    """How many arrays deep the value goes."""
    if isinstance(value, _Members):
        return max((_depth(each) for _, each in value), default=0)
    if isinstance(value, list) and not _is_innermost(value):
        inner = _depth(value[0])
        return inner + 1 if inner else 0
    return int(_is_innermost(value))


def _cut(cells: str, job: Job) -> list[str]:
    try:
        texts = [bytes(cell).decode() for cell in _CELLS.decode(f"[{cells}]")]
        return [cell if cell.isdecimal() else _unquoted(cell, job) for cell in texts]
    except msgspec.DecodeError:
        raise _NotJson(f"{quoted(cells.strip())} is no list of cells") from None


def _unquoted(cell: str, job: Job) -> str:
    if cell.startswith('"'):
        # Unlike an empty field, an empty string is never padding.
        return msgspec.json.decode(cell, type=str).strip() or ("" if job.blanks else '""')
    return cell


def _squares(rows: list[Row], job: Job) -> list[Square]:
    """Nothing in JSON is decoration."""
    if is_square(rows):
        return [Square(rows)]
    orders = [isqrt(len(row)) for row in rows]
    is_flat = all(n * n == len(row) for n, row in zip(orders, rows, strict=True))
    if not is_flat or (len(rows) > 1 and min(orders) < LEAST_ORDER):
        raise why_not_square(rows, job, lines=False)
    job.check_count(len(rows))
    squares = [Square(folded(row)) for row in rows]
    for index, square in enumerate(squares):
        if not is_square(square.rows):
            raise after(index, why_not_square(square.rows, job, lines=False))
    if 1 < len(rows) < len(rows[0]) and len(set(orders)) == 1 and not are_several(squares, job):
        raise why_not_square(rows, job, lines=False)
    return squares
