"""Rows in brackets, as programs print and declare them. Each becomes a line of its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from queensquare.core.errors import Unreadable
from queensquare.formats.reading import marks
from queensquare.formats.reading.reading import Reading
from queensquare.formats.reading.rows import cutting
from queensquare.formats.reading.shapes import LEAST_ORDER

_PAIRS = {b"[": b"]", b"{": b"}", b"(": b")", b"<": b">"}
_INNERMOST = re.compile(
    rb"\[[^\[\]{}()]*+\]|\{[^\[\]{}()]*+\}|\([^\[\]{}()]*+\)|<[^\[\]{}()<>]*+>(?!>[^>]*+<)"
)
# What is printed around a cell: a terminal's colours, and the name of a type.
_WRAPPERS = {
    re.compile(rb"\x1b\[[\d;]*+m"): b"",
    re.compile(rb"(?:np\.(?:u?int|float)\d++|Decimal|Some|BigInt)\('?([-\d.e+]++)'?\)"): rb"\1",
    re.compile(rb"(?:Fraction|Rational)[(\[](-?\d++), ?(\d++)[)\]]"): rb"\1/\2",
}
_TYPE_SUFFIX = re.compile(r"(?<=[\d.])(?:[uU]?[lL]{1,2}|[nfFdu]|_?[iuf](?:8|16|32|64|128|size))\b")
# A matrix's row goes on past a line's end after a comma.
_MATRIX_ROW = re.compile(rb"(?:[^;|\n,]++|,\s*+)++")
_FIELD = re.compile(r'((?:"[^"]*+"|[^,;|&])*+)[,;|&]')
_CSV_FIELD = rb'(?:"(?:[^"]++|"")*+"|[^",;\t\n]*+)'
_CSV_LINE = re.compile(rb"%s(?:[,;\t]%s)++\r?$\n?" % (_CSV_FIELD, _CSV_FIELD), re.MULTILINE)
_LONGEST_BROKEN_LINE = 4096
_BRACKET = re.compile(r"[\])}]\s++[\[({]")
_GLANCE = 256  # bytes, which show what brackets hold
_PUNCTUATION = b" \t\r,;|<>[]{}()'\""


@dataclass(slots=True)
class Line:
    number: int
    text: bytes | memoryview
    in_brackets: bool = False
    before: str = ""  # what shares the line with its brackets
    after: str = ""


class _Span(NamedTuple):
    start: int
    stop: int
    is_nested: bool  # as one of an array of rows


def lines(text: bytes, reading: Reading) -> Iterator[Line]:
    """The text's lines. An empty one follows each array of rows."""
    text = _without_wrappers(text, reading)
    spans = _rows_in_brackets(text, reading)
    done, number = 0, 1
    for k, (start, stop, is_nested) in enumerate(spans):
        line_start = max(text.rfind(b"\n", done, start) + 1, done)
        yield from _plain_lines(text[done:line_start], number, reading)
        number += text.count(b"\n", done, start)
        before = _words(text[line_start:start])

        following = spans[k + 1].start if k + 1 < len(spans) else len(text)
        line_end = text.find(b"\n", stop, following) + 1
        done = line_end or (stop if following < len(text) else following)
        after = _words(text[stop:done])

        inside = memoryview(text)[start + 1 : stop - 1]
        rows = [inside] if is_nested else _matrix_rows(inside, reading)
        for r, row in enumerate(rows):
            yield Line(number, row, True, before * (r == 0), after * (r == len(rows) - 1))
        rest = text[stop : min(following, stop + _GLANCE)].lstrip(b" \t\r\n,")
        if len(rows) > 1 or rest.startswith(text[stop - 1 : stop]):
            yield Line(number, b"")
        number += text.count(b"\n", start, done)
    if spans and spans[-1].is_nested and text.find(text[stop - 1 : stop], stop) < 0:
        raise Unreadable("It has an array of rows that is not closed. Is it cut short?")
    yield from _plain_lines(text[done:], number, reading)


def pieces(inside: str) -> list[str]:
    """The cells that brackets hold."""
    inside = _TYPE_SUFFIX.sub("", cutting.plainer(inside)).strip("/,| \t\r\n")
    found: list[str] = []
    for field in _FIELD.findall(inside + ","):
        found += cutting.split_at_spaces(_BRACKET.sub(" ", field)) or [""]
    return found


def _without_wrappers(text: bytes, reading: Reading) -> bytes:
    for pattern, cell in _WRAPPERS.items():
        if pattern.search(text, 0, 16 * _GLANCE):
            reading.spend(len(text) / 16)
            text = pattern.sub(cell, text)
    return text


def _plain_lines(text: bytes, number: int, reading: Reading) -> Iterator[Line]:
    start, view, has_quotes = 0, memoryview(text), b'"' in text
    while start < len(text):
        end = text.find(b"\n", start)
        stop = end = len(text) if end < 0 else end
        if has_quotes and (broken := _broken_in_a_field(text, start, end, reading)):
            yield Line(number, b" ".join(broken.splitlines()))
            start, number = start + len(broken), number + broken.count(b"\n")
            continue
        while stop > start and stop > end - 2 and text[stop - 1] == 13:  # a carriage return
            stop -= 1
        yield Line(number, text[start:stop] if stop - start < _GLANCE else view[start:stop])
        start, number = end + 1, number + 1


def _broken_in_a_field(text: bytes, start: int, end: int, reading: Reading) -> bytes:
    """The whole of a CSV line that goes on past `end`, inside quotes. Otherwise nothing."""
    if text.count(b'"', start, end) % 2 == 0:
        return b""
    reading.spend(20)
    line = _CSV_LINE.match(text, start, start + _LONGEST_BROKEN_LINE)
    return line[0] if line and len(line[0]) < _LONGEST_BROKEN_LINE else b""


def _rows_in_brackets(text: bytes, reading: Reading) -> list[_Span]:
    end = max(map(text.rfind, _PAIRS.values())) + 1
    reading.spend(4 * sum(text.count(opener, 0, end) for opener in _PAIRS))
    spans: list[_Span] = []
    for match in _INNERMOST.finditer(text, 0, end):
        start, stop = match.span()
        last = spans[-1] if spans and start - spans[-1].stop < _GLANCE else None
        gap = text[last.stop : start] if last and text[last.start] == text[start] else None
        head = text[max(start - 16, 0) : start]
        opens_array = head.rstrip().endswith(text[start : start + 1])
        is_nested = opens_array or bool(
            last and last.is_nested and gap is not None and text[stop - 1] not in gap
        )
        is_alone = not head.rpartition(b"\n")[2] and text[stop : stop + 1] in b"\r\n,"
        inside = text[start + 1 : min(stop - 1, start + _GLANCE)].decode(errors="ignore")
        if (gap and gap.strip() == b",") or _are_cells(inside, is_nested, is_alone, reading):
            if gap and not gap.strip(b" \t") and not is_nested:  # squares side by side
                start = spans.pop().start
            spans.append(_Span(start, stop, is_nested))
    return spans


def _are_cells(inside: str, is_nested: bool, is_alone: bool, reading: Reading) -> bool:
    """And not an aside such as `(4, 34)`, `[4 rows x 4 columns]` or `f(a, b, c)`."""
    found = pieces(inside)[:9]
    reading.spend(len(inside) / 8)
    kinds = "".join(map(marks.kind, found))
    words = kinds.count(marks.WORD)
    cells = len(kinds) - words - kinds.count(marks.EMPTY)
    if len(set(found)) > 1 and all(map(marks.is_letter, found)) and not is_nested:
        return False
    return cells >= (1 if is_nested else 2 if is_alone else LEAST_ORDER) and words < min(cells, 2)


def _matrix_rows(inside: memoryview, reading: Reading) -> list[bytes | memoryview]:
    """One row; or a whole matrix, as MATLAB and MiniZinc write it."""
    text = bytes(inside).replace(b"...\r\n", b" ").replace(b"...\n", b" ")
    reading.spend(sum(map(text.count, (b";", b"|", b"\n"))) / 4)
    rows = [cells for row in _MATRIX_ROW.findall(text) if (cells := row.strip(b" \t\r\n,"))]
    is_matrix = len(rows) > 1 and re.search(rb"\S[\s,]++\S", rows[0][:_GLANCE])
    return list(rows) if is_matrix else [inside]


def _words(text: bytes) -> str:
    return text[:_GLANCE].strip(_PUNCTUATION + b"\n").decode(errors="ignore")
