"""What only a square with blanks needs: lists of clues, zeros for blanks, and letters."""

from collections import Counter
from dataclasses import replace

from queensquare.core.errors import NotASquare
from queensquare.core.squares import properties
from queensquare.core.squares.rational import Number
from queensquare.formats.reading.job import Job
from queensquare.formats.reading.numbers import as_written
from queensquare.formats.reading.rows import BLANK, FRACTION, MARKS, NUMBER, WORD, Row, as_array
from queensquare.formats.reading.squares import Square, scaled

Partial = list[list[Number | None]]

_ONLY_BLANKS = frozenset(["", "_", "?", "."])  # marks that are no label or bullet


def from_clue_list(rows: list[Row], job: Job) -> Square | None:
    """CSPLib's form: the order and the count, then each clue's row, column and value, from 1."""
    if not (rows := [row for row in rows if row.has_numbers]):
        return None
    head, *clues = rows
    if head.kinds != 2 * NUMBER or any(row.kinds != 3 * NUMBER for row in clues):
        return None
    if any(row.denominator > 1 for row in (head, *clues)):
        return None
    (n, count), triples = head.values.tolist(), [row.values.tolist() for row in clues]
    outside = [k for k, (r, c, _) in enumerate(triples) if not (0 < r <= n and 0 < c <= n)]
    is_grid = n == count == len(clues) == 3  # also "3 3" above three rows of three
    if job.blanks and n > 2 and clues and count != len(clues) and not outside:
        raise NotASquare(
            f"Line {head.line} gives a count of {count} clues, but {len(clues)} follow."
        )
    if n < 3 or count != len(clues) or (is_grid and outside):
        return None
    if not job.blanks:
        values = {value for _, _, value in triples}
        if not count or is_grid and (len(values) < count or max(values) <= n):
            return None
        raise NotASquare(
            f"This is a list of {count} clues for order {n}"
            f"{', or a grid under its height and width' * is_grid}. Send clues to "
            f"/squares/complete{', and a grid without that line' * is_grid}."
        )
    job.check_order(n)
    given: dict[tuple[int, int], int] = {}
    for k, (r, c, value) in enumerate(triples):
        if outside[:1] == [k] or given.setdefault((r - 1, c - 1), value) != value:
            why = f"is not within 1 to {n}" if k in outside else "has another value already"
            raise NotASquare(f"The clue on line {clues[k].line}: row {r}, column {c} {why}.")
    grid = []
    for r in range(n):
        kinds = "".join(NUMBER if (r, c) in given else BLANK for c in range(n))
        cells = as_array([given.get((r, c), 0) for c in range(n)])
        grid.append(Row(head.line, kinds, cells, marks=("",) * kinds.count(BLANK)))
    return Square(grid, ["Read a list of clues: the order and the count, then row, column, value."])


def with_letters_as_words(rows: list[Row]) -> list[list[Row]]:
    """Where other marks are the blanks, one letter or dash to a row may be a label."""
    marks = [set(row.marks) for row in rows if WORD not in row.kinds]
    labels = [set(row.marks) - _ONLY_BLANKS for row in rows if row.has_numbers]
    if all(map(_ONLY_BLANKS.isdisjoint, marks)) or any(len("".join(each)) > 1 for each in labels):
        return []

    def reworded(row: Row) -> Row:
        texts = iter(row.marks)
        kinds = [(kind, next(texts) if kind in MARKS else "") for kind in row.kinds]
        words = (
            WORD if kind == BLANK and text not in _ONLY_BLANKS else kind for kind, text in kinds
        )
        return replace(row, kinds="".join(words))

    others = list(map(reworded, rows))
    return [others] if any(a.kinds != b.kinds for a, b in zip(rows, others, strict=True)) else []


def partial(square: Square, job: Job) -> tuple[Partial, list[str]]:
    """The cells as they were written, with None for a blank; and the notes."""
    grid = scaled(square, job).numerators
    marks = Counter(mark for row in square.rows for mark in row.marks)
    notes = square.notes + [
        f"The letter {mark} is used {count} times. It only marks blanks, which are not tied."
        for mark, count in marks.items()
        if count > 1 and len(mark) == 1 and mark.isalpha()
    ]
    zero_is_blank = job.zero == "blank"
    if job.zero == "guess" and not marks and not grid.all():
        zero_is_blank = not properties.line_sums(grid).magic
        notes += ["Took each 0 for a blank. With numbers=any, 0 is a number."] * zero_is_blank
    cells: Partial = [
        [
            None
            if kind == BLANK or (zero_is_blank and not value)
            else as_written(value, row.denominator, kind == FRACTION)
            for value, kind in zip(row.values.tolist(), row.kinds, strict=True)
        ]
        for row in square.rows
    ]
    return cells, notes
