"""What the first lines of a table show about how its cells are parted."""

import re
from itertools import islice
from string import ascii_letters

from queensquare.formats.reading.finding.decoration import is_prose
from queensquare.formats.reading.forms.cutting import SPACE, loosely, split_lines
from queensquare.formats.reading.job import PIECE
from queensquare.formats.reading.tokens import looks_like_cell

FEW_LINES = 64  # that are looked at in a large body
_MOST_LINES = 1024
_LONGEST = 255  # bytes of a line
_SEPARATORS = b"\t", b";", b"|", b","
_LETTERS = ascii_letters.encode().translate(None, b"eE") + bytes(range(128, 256))  # 1e3 has none
_TWO_CELLS = re.compile(rb"[\d_?][\s\"',;|&]++[-+]?[\d_?]|[,;|\t] *+[,;|\t]")


def sample(text: bytes) -> list[bytes]:
    """The first lines that are not empty: the beginning of each, and its last byte."""
    lines = islice(split_lines(text), FEW_LINES if len(text) > 16 * PIECE else _MOST_LINES)
    ends = (b"".join((line[:_LONGEST], line[max(_LONGEST, len(line) - 1) :])) for _, line in lines)
    return [line for line in ends if line.strip(SPACE)]


def rows_among(lines: list[bytes]) -> list[bytes]:
    return list(filter(_TWO_CELLS.search, lines))


def separator(lines: list[bytes], blanks: bool) -> bytes:
    """The first of the usual ones that half of the rows have. Titles and rules get no vote."""
    rows = rows_among(lines)
    lines = [line for line in (rows if len(rows) > 1 else lines) if not _is_rule(line)]
    lines = lines if blanks else [line for line in lines if line.strip(b" \t,;")]
    plain = [line for line in lines if line.translate(None, _LETTERS) == line]
    for voters in (plain if len(plain) > 1 else [], lines):
        for each in (*_SEPARATORS, SPACE):
            if 2 * _votes(each, voters, blanks) >= max(len(voters), 1):
                return each
    return SPACE


def _votes(separator: bytes, lines: list[bytes], blanks: bool) -> int:
    """What only indents or trails a line says nothing, unless it may end an empty field."""
    lines = [line for line in lines if separator in line]
    is_indent = all(line.lstrip(SPACE).startswith(separator) for line in lines)

    def ends_empty_field(line: bytes) -> bool:
        rest = line.strip(SPACE + separator)
        is_one_field = len(rest.split()) < 3 and not _TWO_CELLS.search(rest)
        return (
            2 * separator in line.replace(SPACE, b"")
            or (line.lstrip(SPACE).startswith(separator) and not is_indent)
            or (is_one_field and not any(other in rest for other in _SEPARATORS))
        )

    return sum(
        separator in line.strip(b" \t,;|") or (blanks and ends_empty_field(line)) for line in lines
    )


def commas_in_cells(rows: list[bytes]) -> int:
    """The most numbers in a row that are spelled as 0,5 and 1,000 are; 0 if commas part cells."""
    most = 0
    for row in [row for row in rows[:FEW_LINES] if b"," in row]:
        line = row.decode(errors="ignore").rsplit(maxsplit=len(row) > _LONGEST)[0]
        line = line.replace(", ", " ").rstrip(",")
        cells = list(filter(looks_like_cell, loosely(line)))
        commas = [cell.count(",") for cell in cells if "," in cell]
        if sum(commas) == line.count(",") and len(cells) > 1:
            most = max(most, len(commas))
        elif not is_prose(line):
            return 0
    return most


def has_spaces_between_cells(lines: list[bytes]) -> bool:
    others = bytes.maketrans(b"".join(_SEPARATORS), b"x" * len(_SEPARATORS))
    return bool(rows_among([line.translate(others) for line in lines]))


def has_names(lines: list[bytes], separator: bytes) -> bool:
    """Whether the rows begin with different words, so that a number after one may belong to it."""
    fields = [line.partition(separator)[0].strip(b' "') for line in lines if separator in line]
    words = [field.partition(SPACE)[0].decode(errors="ignore") for field in fields if field]
    return sum(map(is_prose, set(words))) == len(words) > 1


def has_outer_bars(lines: list[bytes]) -> bool:
    """As in Markdown. Where the bars already make a square, the outer cells are its blanks."""
    barred = [line.strip() for line in lines if b"|" in line]
    framed = all(line[:1] == b"|" and line[-1:] == b"|" for line in barred)
    is_square = barred[0].count(b"|") + 1 == len(barred) and not any(map(_is_rule, barred))
    return framed and (not is_square or any(line.startswith(b"| ") for line in lines))


def _is_rule(line: bytes) -> bool:
    return not line.strip(b"-=|+: ") and bool(line.strip(b"|+: "))
