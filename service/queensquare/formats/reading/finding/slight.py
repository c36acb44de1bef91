"""Squares too slight to stand out: any line may hold one number or four, and any title nine.

One counts only if the body has no other square.
"""

from queensquare.formats.reading.finding.blocks import Block, Found
from queensquare.formats.reading.finding.choice import Readings
from queensquare.formats.reading.finding.decoration import DecoratedRow, is_prose
from queensquare.formats.reading.finding.notes import account
from queensquare.formats.reading.finding.titles import in_grids
from queensquare.formats.reading.job import LEAST_ORDER, Job
from queensquare.formats.reading.squares import Square

_MOST_ROWS = 1024  # of a body whose only square is slight
_MOST_TRIED = 8  # blocks, each as the only square


def is_worth_a_look(block: Block, rows: Block) -> bool:
    """In a long body one short row is not, which saves much time."""
    return len(rows) <= _MOST_ROWS or len(block) > 1 or len(block[0].cells) >= LEAST_ORDER**2


def left_out(found: Found, titles: set[DecoratedRow]) -> Found:
    orders = {len(square) for _, squares in found for square in squares}

    def is_slight(block: Block, squares: list[Square]) -> bool:
        height, width, order = len(block), len(block[0].cells), len(squares[0])
        if height == 1 and order >= LEAST_ORDER:  # a header or totals, or a list in a title
            return (block[0] in titles and block[0].is_list) or bool(orders & {width - 1, width})
        if order < LEAST_ORDER:
            return not height == width == order == 2 or titles.issuperset(block)
        return width == 1 and titles.issuperset(block)

    return [(pair[0], []) if pair[1] and is_slight(*pair) else pair for pair in found]


def readings(rows: Block, attempts: list[Found], titles: set[DecoratedRow], job: Job) -> Readings:
    """The likeliest of the blocks that leave the rest of the body explained."""
    text = titles - in_grids(rows)
    ranked: dict[tuple[bool, ...], Readings] = {}
    for found in attempts:
        candidates = [(block, squares[0]) for block, squares in found if squares]
        for only, square in candidates if len(candidates) <= _MOST_TRIED else []:
            alone = account([(block, each * (block is only)) for block, each in found], text)
            if not alone.is_whole:
                continue
            top = next(each for each in only if each.row.line == square.line)
            has_margins = len(only) > 1 or any(each not in text for each in rows if each is not top)
            if len(square) > 1 or _is_lone_cell(top, has_margins, len(rows), job):
                rank = (
                    not square.is_folded,
                    not top.name or len(top.cells) > 1,
                    square.rows[0].numbers() not in ([0], [1], []),  # as a header or an order is
                    square.rows[0].has_numbers,
                )
                ranked.setdefault(rank, {})[f"on line {square.line}"] = alone.squares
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
