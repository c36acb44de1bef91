"""One line, cut into its cells and the words before and after them."""

import csv
import re

from queensquare.formats.reading import marks
from queensquare.formats.reading.marks import EMPTY, NUMBER, WORD
from queensquare.formats.reading.numbers import is_spelled_as_number
from queensquare.formats.reading.reading import Reading
from queensquare.formats.reading.rows.row import FIELDS, SPACES, Kind, Row
from queensquare.formats.reading.shapes import LEAST_ORDER

_LOOKALIKES = {
    "\N{MINUS SIGN}\N{EN DASH}－": "-",
    "\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}\N{FIGURE SPACE}\u3000": " ",
    "\N{ZERO WIDTH NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\u200e\u200f": "",
    "，、،": ",",
    "；؛": ";",
    "：": ":",
    "？": "?",
    "│┃║┆｜⎢⎥⎜⎟⎡⎤⎣⎦⎛⎞⎝⎠": "|",
    "─━═╌┌┬┐├┼┤└┴┘╔╦╗╠╬╣╚╩╝╒╤╕╞╪╡╘╧╛╭╮╰╯┏┳┓┡╇┩┣╋┫┗┻┛": "=",
    "“”": '"',
    "…⋮⋯⋱": marks.ELLIPSIS,
}
_PLAINER = {ord(each): plain for some, plain in _LOOKALIKES.items() for each in some}
_SEPARATORS = "\t;|&,"  # the first that a line has parts its cells, and otherwise spaces do
_BETWEEN_CELLS = {
    each: re.compile(rf"[\w?.*\"][ *]*+{re.escape(each)}[ *]*+[-+\d_?.\"]") for each in _SEPARATORS
}
_QUOTED = re.compile(r'"[^"]*+"')
_SPACED_PIECE = re.compile(r'"[^"]*+"(?!\S)|\[ \]|\( \)|\S++')
_LABEL_END = re.compile(r"(?<=[^\d\s])([:=>](?:\d++:)?)(?=[-+]?\d)")  # INFO:8, x=8, out.txt:1:8
_ROW_END = re.compile(r"\s/\s|;")
_RULE = re.compile(
    r"""
    (?=.*?(?:[+=]|---|[:|]-|-:|\|___)) [-=+|:_\s]++  # which `- - -` and `_ _ _` are not
  | [_*~\#]{3,}+ | ```\w*+ | sep=.?                   # also Markdown's fence, and Excel's hint
  | (?:\(%o\d++\))? \s*+ \[\s\s++\]                  # between Maxima's rows
    """,
    re.VERBOSE,
)
_FRAMED = re.compile(r"\|.*\||\s++\|.*\|$")  # as in Markdown, where the outer bars part nothing
_CHAT = re.compile(r"\[?[\d/.:-]++, [\d/.:-]++[^,;]*?: -?\d++ ")  # [09:01, 3/3/26] Ada: 8 1 6
_REMARK = re.compile(r"(?<=\S)\s++(?=[#=(<%]|//)")  # `2 = 15` has one, and `2 days late` is one
_PLAIN_TITLE = re.compile(r"[^\W\d_]{4,}+(?: [^\W\d_]{2,}+)?(?: \d++)?:?")
_RUN_OF_CELLS = re.compile(f"[^{WORD}]+")
_WRAPPING = " \t\"'*`"  # quotes, and Markdown's bold and code


def cut_line(number: int, line: str, reading: Reading) -> list[Row]:
    """One row; or several, from a line such as `8 1 6 / 3 5 7 / 4 9 2`."""
    reading.spend(5 + len(line) / 16)
    if _PLAIN_TITLE.fullmatch(line):  # the commonest line after a row of numbers
        return [Row(number, Kind.TEXT, before=tuple(line.split()), source=line)]
    reading.spend(sum(map(line.count, _SEPARATORS + " ")) / 4)
    line = plainer(line).rstrip("\\")
    if _RULE.fullmatch(line.strip()):
        return [Row(number, Kind.RULE)]
    groups = _ROW_END.split(line) if '"' not in line else []
    if sum(map(_has_several_numbers, groups[:2])) < 2:
        groups = [line]
    rows = [_cut(number, group, reading) for group in groups if group.strip() or not groups[1:]]
    for row in rows:
        row.source = line
    return rows


def cut_fields(number: int, fields: list[str], reading: Reading) -> Row:
    """A line of a sheet or of markup."""
    reading.spend(1 + len(fields) / 8 + sum(map(len, fields)) / 16)
    pieces: list[str] = []
    for field in fields:
        is_plain = not field or field.isdecimal()
        pieces += [field] if is_plain else _pieces_of(" ".join(plainer(field).split()), reading)
    row = row_of(number, pieces, FIELDS, reading)
    row.source = fields
    return row


def fields_of(row: Row, separator: str, reading: Reading) -> list[str]:
    """The line as a header's separator cuts it, with no regard to what its fields hold."""
    fields = row.source or row.cells
    if isinstance(fields, str):
        is_framed = separator == "|" and _FRAMED.match(fields)
        fields = _fields(fields.strip()[1:-1] if is_framed else fields, separator)
    reading.spend(len(fields) / (16 if isinstance(fields, list) else 2))
    return [field if field.isdecimal() else bare(plainer(field)) for field in fields]


def plainer(text: str) -> str:
    """With ASCII for the signs that look like it."""
    return text if text.isascii() else text.translate(_PLAINER)


def bare(piece: str) -> str:
    # Excel keeps a long number whole by writing ="123".
    return piece.strip().removeprefix('="').strip(_WRAPPING) or piece.strip(" \t\"'")


def split_at_spaces(text: str) -> list[str]:
    pieces = _SPACED_PIECE.findall(_LABEL_END.sub(r"\1 ", text))
    return [bare(cell) for piece in pieces if (cell := piece.strip(",;|&"))]


def _has_several_numbers(text: str) -> bool:
    pieces = text.replace(",", " ").split(maxsplit=64)
    return sum(marks.kind(piece) != WORD for piece in pieces) > 1 and (
        not is_spelled_as_number(text.strip()) and not text.strip().isalpha()
    )


def _cut(number: int, line: str, reading: Reading) -> Row:
    length = len(line)
    if _FRAMED.match(line):
        separator, line = "|", line.strip().removeprefix("|").removesuffix("|")
    else:
        line = line.strip(" ")
        separator = _separator(_QUOTED.sub('"', line))
    if separator == SPACES:
        row = row_of(number, split_at_spaces(line), SPACES, reading)
    else:
        row = _row_of_fields(number, _fields(line, separator), separator, reading)
    row.length = length
    return row


def _separator(line: str) -> str:
    """One that the line has twice, or once between two cells."""
    if _CHAT.match(line):
        return SPACES
    for each in _SEPARATORS:
        if each == "," and "," in line and _commas_are_in_numbers(line):
            break
        inner = line.lstrip("\t") if "," in line or ";" in line else line  # tabs may only indent
        if each in inner and (inner.count(each) > 1 or _BETWEEN_CELLS[each].search(inner)):
            return each
    return SPACES


def _commas_are_in_numbers(line: str) -> bool:
    """As in `0,5 1,5 2`, and in a log's time: `12:00:00,123 8 1 6`. Not `Row 1,108,101,106`."""
    pieces = line.split()
    is_one_run = sum(piece[-1].isdigit() for piece in pieces) == 1 and line.count(",") > 2
    return (
        len(pieces) > 1
        and not is_one_run
        and all(
            is_spelled_as_number(piece) or re.fullmatch(r"[\d:]{8},\d{3}", piece)
            for piece in pieces
            if "," in piece
        )
    )


def _fields(line: str, separator: str) -> list[str]:
    if '"' in line:
        try:
            return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        except csv.Error:
            return [line]
    return line.split(separator)


def _row_of_fields(number: int, fields: list[str], separator: str, reading: Reading) -> Row:
    """Words may share a field with the first cell, and a remark may with the last."""
    fields = [field if field.isdecimal() else bare(field.strip(" ;|")) for field in fields]
    prefix = ""
    for k, field in enumerate(fields[:2]):  # the first may be a log's time, up to its comma
        if not field.isdecimal() and (
            split := _label_and_cell(field, fields[k + 1 : k + 2], reading)
        ):
            prefix, fields = (
                " ".join([*fields[:k], split[0]]).lstrip(),
                [*split[1:], *fields[k + 1 :]],
            )
            break
    if len(fields) > 1 and (remark := _REMARK.search(fields[-1])):
        cell = bare(fields[-1][: remark.start()])
        if marks.kind(cell) != WORD:
            fields[-1:] = cell, fields[-1][remark.end() :]
    pieces = [piece for field in fields for piece in _pieces_of(field, reading)]
    return row_of(number, pieces, separator, reading, prefix)


def _label_and_cell(field: str, following: list[str], reading: Reading) -> list[str]:
    """`Row 1:` and `8`, from a field `Row 1: 8` that begins a row of cells. Otherwise nothing."""
    if not following or marks.kind(following[0].partition(" ")[0]) == WORD:
        return []
    reading.spend(5 + field.count(" "))
    words = split_at_spaces(field)
    start = 1 + "".join(map(marks.kind, words)).rfind(WORD)
    if not 0 < start < len(words):
        return []
    # `Ben S` is a name, and so is `Pupil 7` before an empty field.
    if words[-2][-1:].isalnum() and (marks.is_letter(words[-1]) or not following[0]):
        return []
    return [" ".join(words[:start]), *words[start:]]


def _pieces_of(field: str, reading: Reading) -> list[str]:
    """A field is one piece, unless it lists cells: `8 1 6`."""
    if not (" " in field or "," in field) or marks.kind(field) != WORD:
        return [field]
    reading.spend(field.count(" ") + field.count(","))
    pieces = list(map(bare, field.replace(", ", " ").split() if " " in field else field.split(",")))
    kinds = set(map(marks.kind, pieces))
    return pieces if WORD not in kinds and not any(map(marks.is_letter, pieces)) else [field]


def row_of(
    number: int, pieces: list[str], separator: str, reading: Reading, prefix: str = ""
) -> Row:
    """The cells are the run of pieces between words that holds the most."""
    reading.spend(len(pieces) - sum(map(str.isdecimal, pieces)) - pieces.count(""))
    kinds = "".join(map(marks.kind, pieces))
    runs = [run.span() for run in _RUN_OF_CELLS.finditer(kinds)] or [(len(kinds), len(kinds))]
    start, stop = max(runs, key=lambda run: _worth(kinds[slice(*run)], reading.blanks))
    if _is_cells(pieces, kinds, kinds[start:stop], reading.blanks):
        kind = Kind.CELLS
        if kinds.count(NUMBER) - kinds.count(NUMBER, start, stop) >= LEAST_ORDER:
            # So many numbers are no remark. The words among them are mistyped cells.
            start, stop = min(start, kinds.find(NUMBER)), max(stop, kinds.rfind(NUMBER) + 1)
    elif any(character.isalnum() for piece in (prefix, *pieces) for character in piece):
        kind = Kind.TEXT
    else:
        kind = Kind.RULE if any(pieces) else Kind.EMPTY
    width = stop - start if reading.blanks else len(kinds[start:stop].strip(EMPTY))
    before, after = tuple(pieces[:start]), tuple(pieces[stop:])
    if prefix and before:
        before, prefix = (f"{prefix} {before[0]}", *before[1:]), ""
    return Row(number, kind, pieces[start:stop], before, after, prefix, separator, width)


def _worth(run: str, blanks: bool) -> tuple[int, int]:
    filled = len(run) - run.count(EMPTY)
    return (filled, len(run)) if blanks else (run.count(NUMBER), filled)


def _is_cells(pieces: list[str], kinds: str, run: str, blanks: bool) -> bool:
    """Whether the line is a row of a square, and not a title or a remark."""
    filled = len(run) - run.count(EMPTY)
    if WORD not in kinds:
        if len(run) < LEAST_ORDER and any(map(marks.is_letter, pieces)):
            return False  # such as `Q 7`
        return bool(filled) or (blanks and len(run) > 1)
    if "+" in pieces:
        return False  # a pupil's working
    if blanks and filled and len(run) >= LEAST_ORDER:
        return True
    with_digits = sum(any(map(str.isdigit, piece)) for piece in pieces)
    is_mistyped = 1 < with_digits > (len(kinds) - kinds.count(EMPTY)) / 2  # as `3 five 7` is
    return NUMBER in run and (filled >= LEAST_ORDER or is_mistyped)
