"""Squares that stand side by side with empty columns between them, set one under another."""

from collections import Counter
from itertools import groupby

import numpy as np

from queensquare.formats.reading.job import MARGIN, Job
from queensquare.formats.reading.rows import EMPTY, FRACTION, NO_ROW, NUMBER, WORD, Row


def arrangements(rows: list[Row], job: Job) -> list[list[Row]]:
    """The rows with any tiles set one under another, and then the rows as they are."""
    if not any(EMPTY in row.kinds for row in rows):
        return [rows]
    stacked: list[Row] = []
    for has_numbers, group in groupby(rows, lambda row: row.has_numbers):
        band = list(group)
        starts = _starts(band, job) if has_numbers else []
        for start, stop in zip(starts, [*starts[1:], None], strict=False):
            stacked += [NO_ROW, *(row.cut(start, stop).trimmed() for row in band), NO_ROW]
        stacked += [] if starts else band
    return [stacked, rows] if len(stacked) > len(rows) else [rows]


def are_tiled(rows: list[Row]) -> bool:
    """Whether empty columns stand between runs of numbers. Then empty rows part squares too."""
    shapes = {row.kinds.replace(FRACTION, NUMBER) for row in rows if EMPTY in row.kinds}
    return any(sum(2 * NUMBER in run for run in kinds.split(EMPTY)) > 1 for kinds in shapes)


def _starts(band: list[Row], job: Job) -> list[int]:
    """The first column of each tile. One column of cells down the band is only a margin."""
    width = max(map(len, band))
    if len(band) < 2 or width > job.settings.max_body_order + MARGIN:
        return []
    if all(len(row) - row.kinds.count(EMPTY) == len(band) for row in band):
        return []  # n rows of n cells are one square
    used, cells = np.zeros((2, width), int)  # in how many rows each column has anything, or a cell
    for kinds, times in Counter(row.kinds for row in band).items():
        codes = np.frombuffer(kinds.encode(), np.uint8)
        used[: len(kinds)] += times * (codes != ord(EMPTY))
        cells[: len(kinds)] += times * ((codes != ord(EMPTY)) & (codes != ord(WORD)))
    strips = [
        list(cols) for is_used, cols in groupby(range(width), used.astype(bool).item) if is_used
    ]
    starts = [
        cols[0]
        for cols in strips
        if np.count_nonzero(cells[cols]) > 1 or 2 * used[cols].max() <= len(band)
    ]
    # Cutting out very many strips would take much memory, and they make too many squares.
    if len(starts) < 2 or len(starts) * len(band) > MARGIN * job.settings.max_batch_squares:
        return []
    return [0, *starts[1:]]
