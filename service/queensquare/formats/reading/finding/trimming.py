"""One square within a block's margins: a header, an index or totals."""

from itertools import product

from queensquare.core.errors import NotASquare
from queensquare.formats.reading.finding import decoration, margins
from queensquare.formats.reading.finding.blocks import Block
from queensquare.formats.reading.finding.choice import Readings
from queensquare.formats.reading.job import Job
from queensquare.formats.reading.rows import EMPTY, Row, column
from queensquare.formats.reading.squares import Square, is_square


def readings(block: Block, job: Job) -> Readings:
    """The largest squares whose margins are all explained."""
    height, width = len(block), len(block[0].cells)
    if height == width and (whole := _trimmed(block, 0, 0, 0, 0, job)):
        return {"as it stands": [_as_it_stands(whole, block, job)]}
    ranked: dict[tuple[int, ...], Readings] = {}
    for top, bottom, left, right in product((0, 1, 2), (0, 1), (0, 1), (0, 1)):
        fits = height - top - bottom == width - left - right > 0
        if fits and (square := _trimmed(block, top, bottom, left, right, job)):
            how = "without " + " and ".join(note[len("Skipped ") : -1] for note in square.notes)
            # A column can be constant by chance, but "Row 1" and "Row 2" are no chance.
            rank = len(square), margins.ON_EVERY_ROW not in how, bool(left and block[top].name)
            ranked.setdefault(rank, {})[how] = [square]
    return ranked[max(ranked)] if ranked else {}


def _trimmed(block: Block, top: int, bottom: int, left: int, right: int, job: Job) -> Square | None:
    """The square inside so many rows and columns, if each of them is explained."""
    inside = block[top : len(block) - bottom]
    rows = [each.cells for each in inside]
    core = [row.cut(left, left + len(rows)) for row in rows] if left or right else rows
    if not is_square(core) or (notes := decoration.notes_on(inside)) is None:
        return None
    skipped = [margins.above(each.cells, core) for each in block[:top]]
    if top > 1 and skipped[0] != margins.ORDER:  # only that stands above a header
        return None
    if left:
        skipped.append(margins.left(column(rows, 0, job), core, bool(inside[-1].name)))
    if right:
        skipped.append(margins.right(column(rows, left + len(rows), job), core))
    if bottom:
        skipped.append(margins.below(block[-1].cells, core))
    if job.zero != "number" and margins.ZEROS in skipped:  # which may be blanks
        return None
    return Square(core, notes + [f"Skipped {what}." for what in skipped]) if all(skipped) else None


def _as_it_stands(whole: Square, block: Block, job: Job) -> Square:
    """A grid with n rows of n cells is not trimmed, but of letters along the top and the side, and
    of totals that an empty column sets apart. A note says if it looks as if it should be."""
    top, *others = rows = whole.rows
    has_header = others and any(
        margins.above(names, others) for names in (top.cut(1), top.cut(0, len(others)))
    )
    inner = _trimmed(block, 1, 0, 1, 0, job) if has_header else None
    if inner and "letters" in " ".join(inner.notes):
        zeros = job.zero != "number" and any(0 in row.numbers() for row in inner.rows)
        has_blanks = zeros or any(row.marks for row in inner.rows)
        are_all_letters = all(row.marks[:1] and row.marks[0].isalpha() for row in rows)
        return whole if are_all_letters and not has_blanks else inner
    looks = ""
    if len(others) > 1 and has_header:
        looks = _with_header(rows, job)
    if len(others) > 1 and _has_totals(rows, block, job):
        is_apart = block[0].row.kinds.strip(EMPTY).count(EMPTY) == 1
        if is_apart and (inner := _trimmed(block, 0, 1, 0, 1, job)):
            return inner
        looks = "totals"
    note = f"This looks like a square of order {len(others)} with {looks}. It was read whole."
    return Square(rows, [*whole.notes, note]) if looks else whole


def _with_header(rows: list[Row], job: Job) -> str:
    n, side = len(rows) - 1, column(rows, 0, job)
    if ("",) * (n + 1) in (side.marks, column(rows, n, job).marks):
        return "a header and an empty column"
    if not all(margins.counts(each.cut(1).numbers(), n) for each in (rows[0], side)):
        return ""
    if rows[0].marks == ("",):
        raise NotASquare(
            "Row 0 and column 0 may be clues, or a header and an index. Leave labels out, "
            "or write the corner as _ if they are clues.",
            row=0,
            col=0,
        )
    return "numbered lines"


def _has_totals(rows: list[Row], block: Block, job: Job) -> bool:
    n = len(rows) - 1
    if any(row.marks for row in rows):  # blanks hide the sums, but one is given for every line
        given = column(rows[:n], n, job).numbers() + rows[n].cut(0, n).numbers()
        return n > 2 and len(given) == 2 * n and len(set(given)) == 1
    *cells, last = rows[0].numbers()  # a glance spares nearly every square the full sums
    if sum(cells) != last or not any(row.values.any() for row in rows[:n]):  # zeros prove nothing
        return False
    return bool(_trimmed(block, 0, 1, 0, 1, job))
