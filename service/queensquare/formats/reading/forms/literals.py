"""Array literals of any language: the innermost brackets hold the rows."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import Unreadable, quoted
from queensquare.formats.reading.forms import cutting, separators
from queensquare.formats.reading.forms import text as texts
from queensquare.formats.reading.job import LEAST_ORDER, MOST_IN_TEXT, PIECE, Job
from queensquare.formats.reading.tokens import Line, excerpt, looks_like_cell

_CLOSERS = {b"[": b"]", b"{": b"}", b"(": b")", b"<": b">"}
_BRACKETS = b"[]{}()"
_TYPE_SUFFIX = re.compile(r"(?<=[\d.])(?:[uU]?[lL]{1,2}|[nfFdu]|_?[iuf](?:8|16|32|64|128|size))\b")
# A matrix's row. It goes on past a line's end after a comma, or after MATLAB's three dots.
_ROW = re.compile(rb"(?:[^;|\n.,]++|\.\.\.\r?\n|,\s*+|\.)++")
_GLANCE = 256  # bytes, which show what brackets or a line hold
_MOST_NOTES = 8
_SAMPLE = 64  # brackets of each kind that are looked at to choose the kind


def tables(text: bytes, job: Job) -> texts.Ways:
    """Nothing if no brackets hold cells. Unless they are nested they may belong to a title, so
    the ways of plain text follow."""
    if not (rows := _first_rows(text[:PIECE])):
        return {}
    start = max(rows, key=lambda start: len(_first_cells(rows[start])))
    opener = text[start : start + 1]
    nested = _depth(text[:start], opener) > 0
    line = text.rfind(b"\n", 0, len(text[:start].rstrip())) + 1  # code above may be left open
    if _depth(text, opener) > _depth(text[:line], opener) and (
        nested or text.find(_CLOSERS[opener], start) < 0
    ):
        raise Unreadable("The brackets make no array of rows. Is the body cut short?")
    if not nested and _are_asides(list(rows.values()), text):
        return {}
    notes: list[str] = []
    lines = partial(_lines, text, opener, nested, notes, job)
    separator = b"," if b"," in rows[start] else cutting.SPACE
    ways = {"in brackets": cutting.table(lines, separator, _cut, notes)}
    return ways if nested else ways | texts.tables(text, job)


def _first_rows(head: bytes) -> dict[int, bytes]:
    """What brackets of any kind hold, by where they open. The head may end within one."""
    rows = {}
    for opener, closer in _CLOSERS.items():
        closed = head if opener == b"<" else head + closer  # one never closed is an operator
        for start, stop in islice(_innermost(closed, opener), _SAMPLE):
            inside = head[start + 1 : stop]
            if _is_row(head, start, stop) and not any(each in inside for each in b"[{("):
                rows[start] = inside
    return dict(sorted(rows.items()))


def _are_asides(insides: list[bytes], text: bytes) -> bool:
    """Whether the brackets belong to remarks: other lines hold rows, or there is one short pair."""
    others = [line for line in separators.sample(text) if not set(line) & set(b"".join(_CLOSERS))]
    if len(separators.rows_among(others)) > 2 and not any(b"\n" in each for each in insides):
        return True
    return len(insides) == 1 and len(_first_cells(insides[0])) in (2, 3)


def _innermost(text: bytes, opener: bytes) -> Iterator[tuple[int, int]]:
    stop, closer = -1, _CLOSERS[opener]
    while (start := text.find(opener, stop + 1)) >= 0 <= (stop := text.find(closer, start)):
        yield text.rfind(opener, start, stop), stop


def _is_row(text: bytes, start: int, stop: int) -> bool:
    """Whether the brackets begin with two cells, or hold one and stand within brackets."""
    inside = text[start + 1 : min(stop, start + _GLANCE)].strip()
    first = [] if inside.startswith((b",", b";")) else _first_cells(inside)[:2]
    least = 1 if text[start - 1 : start] in _CLOSERS else 2
    return len(first) >= least and all(first) and all(map(looks_like_cell, first))


def _first_cells(inside: bytes) -> list[str]:
    return _cut(inside[:_GLANCE].decode(errors="ignore"))


def _depth(text: bytes, opener: bytes) -> int:
    parts = (text[start : start + PIECE] for start in range(0, len(text), PIECE))
    return sum(part.count(opener) - part.count(_CLOSERS[opener]) for part in parts)


def _cut(line: str) -> list[str]:
    line = _TYPE_SUFFIX.sub("", line).strip("/, \n")
    if ", " not in line and separators.commas_in_cells([line[:_GLANCE].encode()]) > 1:
        return cutting.loosely(line)
    fields = line.split(",")
    return [cell for field in fields for cell in cutting.loosely(field) or [""] * (len(fields) > 1)]


def _lines(text: bytes, opener: bytes, nested: bool, notes: list[str], job: Job) -> Iterator[Line]:
    done, number, seen, depth = 0, 1, 0, 0
    for count, (start, stop) in enumerate(_innermost(text, opener)):
        if count % 1024 == 0:
            checkpoint()
            job.check_growth(count // 2, min(stop, job.total_limit**2))
        depth, seen = depth + _depth(text[seen:start], opener), stop + 1
        # Whatever follows a row, past a comma, is a row too.
        follows = done and start - done < _GLANCE and text[done:start].strip() == b","
        if not (follows or _is_row(text, start, stop)):
            continue
        yield from _between(text[done:start], number, done > 0, True, opener, notes)
        number += text.count(b"\n", done, start)
        aside = (
            _first_cells(text[start + 1 : min(stop, start + _GLANCE)])
            if nested and not depth
            else []
        )
        if 0 < len(aside) < LEAST_ORDER**2:  # such as the array's shape
            _skip(" ".join(aside).encode(), notes)
        else:
            yield from _rows(text, start + 1, stop, number, nested=depth > 0)
        done, number = stop + 1, number + text.count(b"\n", start, stop)
    yield from _between(text[done:], number, True, False, opener, notes)


def _rows(text: bytes, start: int, stop: int, number: int, nested: bool) -> Iterator[Line]:
    """One row, which may run over several lines; or a matrix, as MATLAB and MiniZinc write it."""
    head = text[start : min(stop, start + 2 * PIECE)].strip(b" \t\r\n|")
    line, *more = head.replace(b"...\n", b" ").split(b"\n", 1)
    is_broken = more and not nested and not line.rstrip().endswith(b",")
    if not is_broken and not texts.has_rows(head):
        yield number, excerpt(text, start, stop, b" \t\r\n,")
        return
    for match in _ROW.finditer(text, start, stop):
        number, start = number + text.count(b"\n", start, match.start()), match.start()
        if cells := match[0].replace(b"\r", b"").replace(b"...\n", b" ").strip(b" \t\n,"):
            yield number, cells
    yield number, b""


def _between(
    gap: bytes, number: int, after_row: bool, before_row: bool, opener: bytes, notes: list[str]
) -> Iterator[Line]:
    """Whole lines are read as any are. What shares a line with a row's brackets is skipped."""
    if after_row and _CLOSERS[opener] in gap.partition(opener)[0]:
        yield number, b""  # the end of an array of rows
    last = number + gap.count(b"\n")
    for at, line in cutting.split_lines(gap, first=number):
        head = bytes(line[:_GLANCE]).strip()
        shown = head.strip(b" \t,;|<>" + _BRACKETS)
        is_beside_row = (at == number and after_row) or (at == last and before_row)
        if not is_beside_row or _holds_cells(head, shown):
            yield at, line
        elif shown:
            _skip(shown, notes)


def _holds_cells(head: bytes, shown: bytes) -> bool:
    """Whether code beside a row hides cells, or has some astray."""
    if b"..." in head or (head[:1] == b"," and shown.strip(b"-, ")[:1].isdigit()):
        return True
    return sum(map(str.isdecimal, cutting.loosely(shown.decode(errors="ignore")))) > MOST_IN_TEXT


def _skip(text: bytes, notes: list[str]) -> None:
    if len(notes) < _MOST_NOTES:
        notes.append(f"Skipped {quoted(text.decode(errors='ignore'))}.")
