"""What a line's numbers show it to be: a header, an index, totals, or part of a magic square."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice, pairwise
from operator import eq

from queensquare.core.errors import NotASquare, OverLimit
from queensquare.core.squares.properties import line_sums
from queensquare.formats.reading import marks
from queensquare.formats.reading.cells import scaled
from queensquare.formats.reading.numbers import Notation, read_ratio
from queensquare.formats.reading.reading import Reading
from queensquare.formats.reading.rows.bulk import PlainCells
from queensquare.formats.reading.shapes import Cells
from queensquare.settings import Settings

Value = int | Fraction

_SAMPLE = 9  # lines, whose sums show whether a large square has totals
_LONGEST = 4200  # cells of a line that are looked at; no square has more
_ALPHABET = 26
_NOTATION = Notation()


def values(cells: Cells) -> list[Value]:
    """The numbers among the cells."""
    cells = cells[:_LONGEST] if len(cells) > _LONGEST else cells
    if isinstance(cells, PlainCells):
        over = cells.denominator
        return [top if over == 1 else Fraction(top, over) for top in cells.numerators.tolist()]
    try:
        return list(map(int, cells))
    except ValueError:
        return [value for cell in cells if cell and (value := _value(cell)) is not None]


def _value(cell: str) -> Value | None:
    try:
        ratio = read_ratio(cell, _NOTATION, Settings.max_cell_digits)
    except OverLimit:  # which the last step reports, if this proves to be a cell
        return None
    return Fraction(*ratio[:2]) if isinstance(ratio, tuple) else None


def columns(rows: Sequence[Cells]) -> Iterator[list[str]]:
    return ([row[col] for row in rows] for col in range(min(map(len, rows))))


def is_constant(cells: Cells) -> bool:
    return len(set(values(cells))) == 1


def is_rising(cells: Cells) -> bool:
    return all(a < b for a, b in pairwise(values(cells)))


def counts_up(cells: Cells) -> bool:
    """In ones. Fewer than three numbers must begin at 0 or 1."""
    numbers = values(cells)
    if len(numbers) < len(cells[:_LONGEST]) or (len(numbers) < 3 and numbers[:1] not in ([0], [1])):
        return False
    return all(b == a + 1 for a, b in pairwise(numbers))


def are_letters(cells: Cells) -> bool:
    """Whether they are different letters, as far as the alphabet goes."""
    return all(map(marks.is_letter, cells)) and len(set(cells)) >= min(len(cells), _ALPHABET)


def is_header(cells: Cells) -> bool:
    """Whether its numbers, if it has any, count from 0 or 1."""
    numbers = values(cells)
    return numbers[:1] in ([], [0], [1]) and all(b == a + 1 for a, b in pairwise(numbers))


def are_totals(totals: Cells, lines: Iterable[Cells]) -> bool:
    """Whether most are the sums of the lines: a wrong square may come with the totals that it
    should have. A diagonal's total may stand before them."""
    given = values(totals[: _SAMPLE + 2])
    sums = [_sum(line, given) for line in islice(lines, _SAMPLE)]
    return any(
        2 * sum(map(eq, given[start:], sums)) > len(sums)
        for start in (0, 1)
        if len(given) - start >= len(sums)
    )


def _sum(line: Cells, totals: list[Value]) -> Value | None:
    numbers = values(line)
    if len(numbers) < len(line):  # blanks hide it, but a puzzle gives one total for every line
        return totals[0] if len(set(totals)) == 1 and totals[0] else None
    return sum(numbers) if any(numbers) else None  # zeros may be blanks, and prove nothing


def is_semi_magic(rows: list[Cells], reading: Reading, distinct: bool = True) -> bool:
    """Whether they are a square whose rows and columns have one sum.

    As a sign that a square was meant, it must also have `distinct` numbers.
    """
    if not rows or any(len(row) != len(rows) for row in rows):
        return False
    reading.spend(2 + len(rows))
    if sum(values(rows[0])) != sum(values(rows[-1])):  # a glance spares most the full sums
        return False
    reading.spend(20)
    try:
        grid = scaled(rows, _NOTATION, reading).numerators
    except NotASquare:
        return False
    if line_sums(grid).constant is None:
        return False
    sample = grid[:_SAMPLE, :100].ravel().tolist()
    return not distinct or len(set(sample)) == len(sample)
