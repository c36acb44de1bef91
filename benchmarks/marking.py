"""Marking a large class, beside a plain Python loop over squares that are in memory already."""

import json
import random
from contextlib import redirect_stdout
from functools import partial
from io import StringIO

from benchmarks.measure import Connection, compare, peak_of, report, timed
from queensquare.api import create_app
from queensquare.api.http import log
from queensquare.core import order4_catalog
from tests import servers

BATCH = "/squares/verify/batch"


def answers(count):
    """Squares of order 4 from the catalog. In every third, two cells have changed places."""
    catalog, draw = order4_catalog(limit=880).squares, random.Random(0)
    for k in range(count):
        cells = sum(draw.choice(catalog).square, [])
        if k % 3 == 0:
            a, b = draw.sample(range(16), 2)
            cells[a], cells[b] = cells[b], cells[a]
        yield [cells[start : start + 4] for start in range(0, 16, 4)]


def as_titled_text(squares):
    grids = ("\n".join(" ".join(map(str, row)) for row in square) for square in squares)
    return "".join(f"Pupil {k}\n{grid}\n\n" for k, grid in enumerate(grids, 1))


def nine_properties(square):
    n, cells = len(square), [cell for row in square for cell in row]
    total, index = sum(square[0]), range(n)

    def at(r, c):
        return square[r % n][c % n]

    def diagonals(k):
        return sum(at(r, k + r) for r in index) == total == sum(at(r, k - 1 - r) for r in index)

    rows = all(sum(row) == total for row in square)
    columns = all(sum(column) == total for column in zip(*square, strict=True))
    magic = rows and columns and diagonals(0)
    blocks = {
        at(r, c) + at(r + 1, c) + at(r, c + 1) + at(r + 1, c + 1) for r in index for c in index
    }
    return (
        rows and columns,
        magic,
        len(set(cells)) == n * n,
        sorted(cells) == list(range(1, n * n + 1)),
        magic and all(map(diagonals, range(1, n))),
        magic and len({a + b for a, b in zip(cells, reversed(cells), strict=True)}) == 1,
        magic and len(blocks) == 1 and at(0, 0) + at(n // 2, n // 2) == 2 * total // n,
        magic and len({sum(cell * cell for cell in row) for row in square}) == 1,
        magic and n == 4 and at(0, 0) + at(0, 1) + at(1, 0) + at(1, 1) == total,
    )


def loop(squares):
    return [nine_properties(square) for square in squares]


def peak_memory(body):
    """Traced here, since a worker would fit the smaller batch into memory that it had freed."""
    post = partial(create_app().test_client().post, BATCH, data=body)
    with redirect_stdout(StringIO()):  # the request log
        post()  # which builds the catalog
        peak = peak_of(post)
        log.flush()
    return peak


def run(_options):
    squares = list(answers(10_000))
    for form, write, most in ("JSON", json.dumps, 3), ("titled text", as_titled_text, 5):
        bodies = write(squares), write(squares[:1000])
        with servers.service() as server:
            large, small = (partial(Connection(server).seconds, BATCH, body) for body in bodies)
            what = f"10,000 squares of order 4 as {form}"
            compare(f"{what}, to the loop", large, partial(timed, loop, squares), most=most)
            compare(f"{what}, to 1,000", large, small, most=12)
        large, small = map(peak_memory, bodies)
        sizes = f"{large >> 10:,} KiB", f"{small >> 10:,} KiB"
        report(f"{what}, memory to that for 1,000", *sizes, large / small, most=12)
