"""Array literals of any language: the innermost brackets hold the rows."""

import re
from collections.abc import Iterator
from functools import partial

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotASquare, Unreadable, quoted
from queensquare.formats.reading.forms import text as texts
from queensquare.formats.reading.job import PIECE, Job
from queensquare.formats.reading.squares import Square
from queensquare.formats.reading.tokens import Line, Table, excerpt

_CLOSERS = {b"[": b"]", b"{": b"}", b"(": b")", b"<": b">"}
_CELL = rb"""["']?(?:[-+]?\.?\d[\w./+-]*+|[-_?.*A-Za-z]|_+|(?i:none|nan?|nil|null)|\xe2..|)["']?"""
_ROW = re.compile(
    rb"""[\[{(<][\s|/]*+(?![,\s])%b(?:\s*+[,;|]\s*+|\s++)(?![,\s\]})>])%b(?=[\s,;|\]})>])"""
    rb"""|(?<=[\[{(])[\[{(]\s*+["']?-?[\d.]++["']?,?\s*+[\]})],?[\]})]""" % (_CELL, _CELL)
)
_FIELD = re.compile(rb"[^\s,;|]+")
_TYPE_SUFFIX = re.compile(r"(?<=[\d.])(?:[uU]?[lL]{1,2}|[nfFdu]|_?[iuf](?:8|16|32|64|128|size))\b")
_BY_COLUMN = re.compile(
    rb"\b(?:cbind|hcat|column_stack|transpose|Transpose|from_column_slice|data\.frame)[(\[]"
    rb"|\b(?:array|structure)\(c\(|(?<![.\w])(?i:reshape)\(\s*+[\[(]|order\s*+=\s*+['\"]F"
    rb"|>\s*+\|\s*+<|[\])]\.T\b|\]\.?'\s*+;?\s*+$|MatrixMarket matrix array|scan\s*+=\s*+columns"
    rb"|\[\[[-\d. ]++,[-\d., ]{0,999}+\] ++\["  # Julia sets vectors side by side
)
_R_MATRIX = re.compile(rb"(?<![.\w])matrix\(\s*+[a-z]")
_R_BY_ROW = re.compile(rb"(?:byrow\s*+=|\d\s*+,)\s*+T(?:RUE)?\b")
_SIZE = re.compile(
    rb"(?:\bn(?:row|col)\s*+=\s*+|2d\(1\.\.|(?:reshape|[Mm]atrix)\(++)(\d{1,9})(?=\s*[,)])"
)
_MOST_NOTES = 8


def refuse_by_column(text: bytes) -> None:
    """Read in the order written, such a literal would be the transpose of what it means."""
    code = text if len(text) <= 2 * PIECE else text[:PIECE] + text[-PIECE:]
    found = _BY_COLUMN.search(code)
    in_r = b"c(" in code and len(_R_MATRIX.findall(code)) > len(_R_BY_ROW.findall(code))
    if found or in_r:
        sign = quoted(found[0].decode().strip()) if found else "R's matrix() without byrow=TRUE"
        raise NotASquare(f"The literal fills the square by column ({sign}). Write it row by row.")


def of_stated_size(squares: list[Square], text: bytes) -> list[Square]:
    """A flat literal comes with its height or width, which must be those of the square read."""
    order = len(squares[0])
    for size in _SIZE.findall(text[:PIECE] + text[-PIECE:]):
        if len(squares) == 1 and int(size) != order:
            raise NotASquare(f"The literal gives a side of {int(size)} to {order**2} cells.")
    return squares


def tables(text: bytes, job: Job) -> dict[str, Table]:
    """Nothing if no brackets hold cells. Unless they are nested they may belong to a title, so
    the ways of plain text follow."""
    head = text[:PIECE]
    if not any(opener in head for opener in _CLOSERS):
        return {}
    starts = [match.start() for match in _ROW.finditer(head)][:64]
    groups = {at: head[at:].partition(_CLOSERS[head[at : at + 1]])[0] for at in starts}
    groups = {at: group for at, group in groups.items() if not re.search(rb"[\[{(]", group[1:])}
    if not groups:
        return {}
    first = max(groups, key=lambda at: len(_FIELD.findall(groups[at][:256])))
    opener = text[first : first + 1]
    if opener == b"<" and b">" not in head:  # an operator
        return {}
    nested = _depth(head[:first], opener) > 0
    if text.find(_CLOSERS[opener], first) < 0 or (nested and _depth(text, opener)):
        raise Unreadable("The brackets make no array of rows. Is the body cut short?")
    notes: list[str] = []
    separator = b"," if b"," in groups[first] else texts.SPACE
    lines = partial(_lines, text, opener, nested, notes, job)
    ways = {"in brackets": texts.table(lines, separator, _cut, notes)}
    return ways if nested else ways | texts.tables(text, job)


def _depth(text: bytes, opener: bytes) -> int:
    parts = (text[start : start + PIECE] for start in range(0, len(text), PIECE))
    return sum(part.count(opener) - part.count(_CLOSERS[opener]) for part in parts)


def _cut(line: str) -> list[str]:
    line = _TYPE_SUFFIX.sub("", line).strip("/ \n")
    if not re.search(r",\s*+,|\"\"|''", line):
        return texts.loosely(line)
    return [cell for field in line.split(",") for cell in texts.loosely(field) or [""]]


def _lines(text: bytes, opener: bytes, nested: bool, notes: list[str], job: Job) -> Iterator[Line]:
    done, number, seen, depth = 0, 1, 0, 0
    for start, stop in _groups(text, opener, job):
        depth, seen = depth + _depth(text[seen:start], opener), stop + 1
        head = text[start : min(stop, start + 256)]
        is_aside = nested and not depth and len(_FIELD.findall(head)) < 9  # such as a shape
        if is_aside and b"\n" not in head:
            continue  # it stays part of its line
        gap = text[done:start]
        yield from _between(gap, number, done > 0, True, opener, notes)
        number += gap.count(b"\n")
        if is_aside:
            _note_skipped(b" ".join(head[1:].split()), notes)
        else:
            yield from _rows(text, start + 1, stop, number, nested=depth > 0)
        done, number = stop + 1, number + text.count(b"\n", start, stop)
    yield from _between(text[done:], number, True, False, opener, notes)


def _groups(text: bytes, opener: bytes, job: Job) -> Iterator[tuple[int, int]]:
    """The innermost brackets that hold cells."""
    stop, last, count = -1, None, 0
    while (
        (start := text.find(opener, stop + 1)) >= 0 <= (stop := text.find(_CLOSERS[opener], start))
    ):
        start, count = text.rfind(opener, start, stop), count + 1
        if count % 1024 == 0:
            checkpoint()
            job.check_growth(count // 2, min(stop, job.total_limit**2))
        # Whatever follows a row, past a comma, is a row too.
        follows = last is not None and start - last < 256 and text[last:start].strip() == b","
        if follows or _ROW.match(text, start, start + 1024):
            yield start, stop
            last = stop + 1


def _rows(text: bytes, start: int, stop: int, number: int, nested: bool) -> Iterator[Line]:
    """One row, which may run over several lines; or a matrix, as MATLAB and MiniZinc write it."""
    head = text[start : min(stop, start + 2 * PIECE)].replace(b"...\n", b" ").strip(b" \t\r\n|")
    first, *others = re.split(rb"[;|]", head, maxsplit=1)
    if others and re.search(rb"\S[\s,]+\S", first):
        row = rb"(?:[^;|\n.]++|\.\.\.\r?\n|\.|(?<=,)\n)++"
    elif not nested and not others and re.search(rb"[^,\s][ \t\r]*+\n", head):
        row = rb"(?:[^\n.]++|\.\.\.\r?\n|\.)++"
    else:
        yield number, excerpt(text, start, stop, b" \t\r\n,")
        return
    for match in re.compile(row).finditer(text, start, stop):
        number, start = number + text.count(b"\n", start, match.start()), match.start()
        if cells := re.sub(rb"\.\.\.\r?\n", b" ", match[0]).strip(b" \t\r\n,"):
            yield number, cells
    yield number, b""


def _between(
    gap: bytes, number: int, after_row: bool, before_row: bool, opener: bytes, notes: list[str]
) -> Iterator[Line]:
    """Whole lines are read as any are. What shares a line with a row's brackets is skipped."""
    if after_row and _CLOSERS[opener] in gap.partition(opener)[0]:
        yield number, b""  # the end of an array of rows
    last = number + gap.count(b"\n")
    for at, line in texts.split_lines(gap, first=number):
        if not (at == number and after_row) and not (at == last and before_row):
            yield at, line
        elif shown := (head := bytes(line[:256]).strip()).strip(b" \t,;|()[]{}<>"):
            if re.fullmatch(rb",[-\d\s,.]*\d[\s,]*[\[\]{}].*|.*\.\.\..*", head):
                yield at, line  # cells astray among the rows
            else:
                _note_skipped(shown, notes)


def _note_skipped(text: bytes, notes: list[str]) -> None:
    if len(notes) < _MOST_NOTES:
        notes.append(f"Skipped {quoted(text.decode(errors='ignore'))}.")
