"""A wide matrix that was printed a block of columns at a time, put together again.

Each block has a heading, and as many rows as all the blocks have columns. Either each heading
begins with the number of its first column, or the blocks have the same labels on their rows.
"""

from itertools import accumulate, groupby

from queensquare.formats.reading.finding.blocks import Block
from queensquare.formats.reading.finding.decoration import decorated
from queensquare.formats.reading.job import MARGIN, Job
from queensquare.formats.reading.rows import joined


def unwrapped(rows: Block, notes: list[str], job: Job) -> Block:
    """The rows as they are, unless they are such blocks."""
    top = -1  # the row above the streak
    for _, group in groupby(rows, lambda row: row.shape):
        streak = len(list(group))
        for height in (streak, streak - 1):  # the next heading may be as wide as these rows
            if 0 <= top < MARGIN and height > 2 and (whole := _joined(rows[top:], height, job)):
                notes.append("Skipped the headings of the blocks of columns.")
                return rows[:top] + whole
        top += streak
    return rows


def _joined(rows: Block, height: int, job: Job) -> Block:
    blocks = [rows[k : k + height] for k in range(1, len(rows) - height + 1, height + 1)]
    labels = [[str(each.row.cut(0, 1)) for each in block] for block in blocks[:2]]
    is_labelled = len(labels) > 1 and labels[0] == labels[1] and len(set(labels[0])) == height
    index = int(is_labelled and not blocks[0][0].before)  # a column of row numbers
    starts = [0, *accumulate(len(block[0].cells) - index for block in blocks)]
    if height not in starts[2:] or starts[1] < 2:  # single columns may as well be rows
        return ()
    del blocks[starts.index(height) :]
    headings = [rows[k * (height + 1)].row for k in range(len(blocks))]
    firsts = [heading.numbers()[:1] for heading in headings]
    follow_on = any(firsts == [[c + base] for c in starts[: len(blocks)]] for base in (0, 1))
    are_names = is_labelled and not any(firsts) and len(set(map(str, headings))) == len(headings)
    if not (follow_on or are_names) or any(len({r.shape for r in each}) > 1 for each in blocks):
        return ()
    whole = (
        joined((p.cells.cut(index) for p in parts), job) for parts in zip(*blocks, strict=True)
    )
    return *(decorated(row, 0) for row in whole), *rows[len(blocks) * (height + 1) :]
