"""Squares too slight to stand out: any line may hold one number or four, and any remark nine.

One counts only if the body has no other square.
"""

from typing import NamedTuple

from queensquare.formats.reading.finding import margins
from queensquare.formats.reading.finding.blocks import Block, Found
from queensquare.formats.reading.finding.choice import Readings, are_same, evidence
from queensquare.formats.reading.finding.decoration import DecoratedRow, is_prose
from queensquare.formats.reading.finding.notes import account
from queensquare.formats.reading.finding.titles import Titles
from queensquare.formats.reading.job import LEAST_ORDER, Job
from queensquare.formats.reading.rows import WORD
from queensquare.formats.reading.squares import Square

_MOST_ROWS = 1024  # of a body whose only square is slight
_MOST_TRIED = 8  # blocks, each as the only square


class _Likelihood(NamedTuple):
    has_rows: bool
    order: int
    is_bare: bool
    is_no_margin: bool  # as a 0 or a 1 may be
    has_numbers: bool


def is_worth_a_look(block: Block, rows: Block) -> bool:
    """In a long body one short row is not, which saves much time."""
    return len(rows) <= _MOST_ROWS or len(block) > 1 or len(block[0].cells) >= LEAST_ORDER**2


def left_out(found: Found, job: Job) -> Found:
    """What was found, without the slight squares."""
    grids = [(block, each[0]) for block, each in found if each and not each[0].is_folded]
    bare = next((square for block, square in grids if not any(map(_has_words, block))), None)
    widths = {len(square) + index for _, square in grids for index in (0, 1, 2)}

    def is_slight(block: Block, squares: list[Square]) -> bool:
        height, width, order = len(block), len(block[0].cells), len(squares[0])
        if order < LEAST_ORDER:
            return any(map(_has_words, block)) or not height == width == order == 2
        if height == 1 and width in widths:  # a header or totals, unless it is a named magic square
            return not (block[0].name and evidence(squares, job).order)
        is_remark = all(map(_has_words, block))
        is_sentence = width == 1 or any(map(is_prose, block[0].between))
        return is_remark and (is_sentence or (bare is not None and _repeats(squares, bare, job)))

    return [(pair[0], []) if pair[1] and is_slight(*pair) else pair for pair in found]


def _has_words(row: DecoratedRow) -> bool:
    return WORD in row.row.kinds


def _repeats(squares: list[Square], bare: Square, job: Job) -> bool:
    """Whether remarks only give a bare square's sums, its cells again, or the numbers for it."""
    first, *others = squares
    if others:
        return False
    if first.is_folded and first.line < bare.line and not evidence(squares, job).right:
        return margins.lists_numbers(first.rows, bare.rows)
    numbers = {number for row in first.rows[:LEAST_ORDER] for number in row.numbers()}
    are_sums = len(numbers) <= LEAST_ORDER and not any(row.marks for row in first.rows)
    return are_sums or are_same(squares, [bare], job)


def readings(rows: Block, attempts: list[Found], text: Titles, job: Job) -> Readings:
    """The likeliest of the blocks that leave the rest of the body explained."""
    ranked: dict[_Likelihood, Readings] = {}
    for found in attempts:
        candidates = [(block, squares[0]) for block, squares in found if squares]
        for only, square in candidates if len(candidates) <= _MOST_TRIED else []:
            alone = account([(block, each * (block is only)) for block, each in found], text)
            top = next(each for each in only if each.row.line == square.line)
            has_margins = len(only) > 1 or any(r not in text for r in rows if r is not top)
            is_cell = len(square) > 1 or _is_lone_cell(top, has_margins, len(rows), job)
            if alone.is_whole and is_cell:
                likelihood = _Likelihood(
                    not square.is_folded,
                    len(square),
                    not top.name or len(top.cells) > 1,
                    square.rows[0].numbers() not in ([0], [1], []),
                    square.rows[0].has_numbers,
                )
                ranked.setdefault(likelihood, {})[f"on line {square.line}"] = alone.squares
    return ranked[max(ranked)] if ranked else {}


def _is_lone_cell(row: DecoratedRow, has_margins: bool, rows: int, job: Job) -> bool:
    """Not in a sentence such as "Sum: 15", nor in "1 7" alone, which is more likely a mistake."""
    if not row.row.marks:
        return len(row.cells) == 1 or rows > 1
    words = [mark for mark in row.row.marks if is_prose(mark) and mark.strip(":").isalpha()]
    may_have_label = has_margins or len(row.cells) > 1 or job.blanks
    is_sentence = len(words) > may_have_label or any(word.endswith(":") for word in words)
    goes_on = row.after == "=" or row.after[:1].isalnum() or set(row.between) - {"="}
    return not (is_sentence or goes_on)
