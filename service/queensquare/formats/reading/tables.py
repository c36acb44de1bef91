"""From a table's lines to its squares, under each way of cutting them."""

from queensquare.core.errors import NotASquare, Refusal, Unreadable
from queensquare.formats.reading import blanks, tokens
from queensquare.formats.reading.finding import blocks, search, tiles, wrapped
from queensquare.formats.reading.finding.choice import Readings, TwoReadings, choose
from queensquare.formats.reading.job import LEAST_ORDER, Job
from queensquare.formats.reading.rows import EMPTY, Row
from queensquare.formats.reading.squares import Square
from queensquare.formats.reading.tokens import Table


def read(ways: dict[str, Table], job: Job, all_alike: bool = False) -> list[Square]:
    """The first way that gives squares is taken, unless they are too small to prove it, or the
    ways are `all_alike` in how likely they are."""
    readings: Readings = {}
    refusals: list[Refusal] = []
    for how, table in ways.items():
        try:
            readings[how] = squares = _squares(table, job)
        except TwoReadings:
            raise
        except (NotASquare, Unreadable) as refusal:
            refusals.append(refusal.with_traceback(None))  # which would keep the rows in memory
        else:
            if len(squares[0]) >= LEAST_ORDER and not all_alike:
                return squares
    if not readings:
        raise refusals[0]
    order = 0 if all_alike else max(len(each[0]) for each in readings.values())
    return choose({how: each for how, each in readings.items() if len(each[0]) >= order}, job)


def _squares(table: Table, job: Job) -> list[Square]:
    rows = tokens.read_rows(table, job)
    if clues := blanks.from_clue_list(rows, job):
        return [clues]
    refusals: list[Refusal] = []
    if job.blanks:
        arrangements = [rows, *blanks.with_letters_as_words(rows)]
    else:
        arrangements = tiles.arrangements(rows, job)
    may_join = not tiles.are_tiled(rows)
    for arranged in arrangements:
        notes = table.notes[:]
        decorated = wrapped.unwrapped(blocks.without_gaps(arranged, notes), notes, job)
        try:
            squares = search.find_squares(decorated, job, may_join)
        except NotASquare as refusal:
            refusals.append(refusal.with_traceback(None))
        else:
            _check_no_puzzle(rows, squares)
            squares[0].notes[:0] = dict.fromkeys(notes)
            return squares
    raise refusals[0]


def _check_no_puzzle(rows: list[Row], squares: list[Square]) -> None:
    """Four numbers among n lines of n fields are likelier a puzzle than a spread-out 2×2."""
    if len(squares) > 1 or len(squares[0]) != 2 or squares[0].rows[1].line == squares[0].line + 1:
        return
    grid = [row for row in rows if row and not row.marks]
    n = grid[-1].line - grid[0].line + 1 if grid else 0
    if n > 2 and any(row.kinds == EMPTY * n for row in grid):
        raise TwoReadings(
            f"The four numbers from line {squares[0].line} stand among empty fields. They may be a "
            f"square of order 2, or of order {n} with blanks. Remove the empty fields, or send "
            "them to /squares/complete."
        )
