"""One reader for squares as people have them. The content decides what it is.

    forms        bytes → lines of cells, in each way that may be meant
    tokens       lines → rows of numbers, blanks and other marks
    decoration   which rows are titles and rules, and which words only stand beside the cells
    blocks       rows → blocks, parted by titles, empty rows and empty columns
    layouts      a block → a square within its margins, or several by their shape
    notes        what stood between the squares → a note, or a refusal
    squares      a square's rows → one array over one denominator

Whatever is skipped is noted. Where two readings remain, both are named in a refusal.
"""

from queensquare.core.errors import NotASquare, Refusal
from queensquare.core.squares.rational import ScaledGrid
from queensquare.formats.reading import blanks, blocks, encoding, layouts, tokens, wrapped
from queensquare.formats.reading.blanks import Partial
from queensquare.formats.reading.decoration import width
from queensquare.formats.reading.forms import documents, literals, markup, npy, spreadsheets
from queensquare.formats.reading.forms import text as texts
from queensquare.formats.reading.job import PIECE, Job, Zero
from queensquare.formats.reading.numbers import AMBIGUOUS, parse_number
from queensquare.formats.reading.rows import Row
from queensquare.formats.reading.squares import Square, scaled
from queensquare.formats.reading.tokens import Table
from queensquare.settings import Limit, Settings

__all__ = ["parse_number", "read_partial", "read_partials", "read_square", "read_squares"]


def read_square(
    body: bytes, settings: Settings, order_limit: Limit
) -> tuple[ScaledGrid, list[str]]:
    """The one square in the body, and the notes."""
    job = Job(settings, order_limit)
    square = _only_square(body, job)
    return scaled(square, job), square.notes


def read_partial(
    body: bytes, settings: Settings, zero: Zero = "guess"
) -> tuple[Partial, list[str]]:
    """The same for a square with blanks, which come out as None. `zero` says whether 0 is one."""
    job = Job(settings, settings.max_complete_order, blanks=True, zero=zero)
    return blanks.partial(_only_square(body, job), job)


def read_squares(body: bytes, settings: Settings) -> list[tuple[ScaledGrid, list[str]]]:
    """Every square in the body, in reading order, each with its notes."""
    job = Job(settings, settings.max_body_order, several=True)
    results, big = [], 0
    for square in _every_square(body, job):
        results.append((grid := scaled(square, job), square.notes))
        big += grid.numerators.size * (grid.numerators.dtype == object)
        job.check_cells(0, big)
    return results


def read_partials(body: bytes, settings: Settings) -> list[tuple[Partial, list[str]]]:
    """The same for squares with blanks."""
    job = Job(settings, settings.max_complete_order, blanks=True, zero="guess", several=True)
    return [blanks.partial(square, job) for square in _every_square(body, job)]


def _only_square(body: bytes, job: Job) -> Square:
    try:
        square, *others = _squares(body, job)
    except Refusal as refusal:
        if not refusal.facts.get("index"):
            refusal.facts.pop("index", None)
        raise
    if others:
        raise NotASquare(
            f"The body holds {len(others) + 1} squares, and this route takes one. "
            "Send several to /squares/verify/batch.",
            count=len(others) + 1,
        )
    job.check_order(len(square))
    return square


def _every_square(body: bytes, job: Job) -> list[Square]:
    try:
        squares = _squares(body, job)
    except NotASquare as refusal:
        refusal.facts.setdefault("index", 0)
        raise
    job.check_count(len(squares))
    job.check_order(max(map(len, squares)))
    job.check_cells(sum(len(square) ** 2 for square in squares))
    return squares


def _squares(body: bytes, job: Job) -> list[Square]:
    if body.startswith(npy.MAGIC):
        return npy.read(body, job)
    if body.startswith(spreadsheets.MAGIC):
        return _best(spreadsheets.tables(body, job), job, largest=False)
    text = encoding.as_utf8(body)
    if squares := documents.read(text, job):
        return squares
    text = encoding.plainer(text)
    if table := markup.table(text):
        return _best({"in the markup": table}, job)
    literals.refuse_by_column(text)
    if not (literal := literals.table(text, job)):
        return _best(texts.tables(text, job), job)
    table, is_certain = literal
    squares = _best({"in brackets": table} | ({} if is_certain else texts.tables(text, job)), job)
    if len(squares) == 1:
        literals.check_size(text, len(squares[0]))
    return squares


def _best(tables: dict[str, Table], job: Job, largest: bool = True) -> list[Square]:
    """The squares under the one way of cutting that gives any, or else the fewest and largest."""
    readings: layouts.Readings = {}
    refusals: list[tuple[float, Refusal]] = []
    for how, table in tables.items():
        rows: list[Row] = []
        try:
            rows = tokens.read_rows(table, job)
            readings[how] = squares = _found(rows, table, job)
        except Refusal as refusal:
            if not readings and _is_final(refusal):
                raise
            marks = sum(len(row.marks) for row in rows) / sum(map(len, rows)) if rows else 1
            refusals.append((marks, refusal.with_traceback(None)))  # which would keep the rows
            continue
        # Another way can do better only if cells hide in the marks, and it may cost much memory.
        cells = sum(len(square) ** 2 for square in squares)
        is_whole = cells > 4 and not any(row.marks and width(row) > 2 for row in rows)
        if largest and (is_whole or cells > PIECE and len(squares) == 1):
            break
    if not readings:  # the way that met the fewest marks is likely the one that was meant
        raise min(refusals, key=lambda each: each[0])[1]
    ranks = {how: (len(each), -len(each[0]) * largest) for how, each in readings.items()}
    best = min(ranks.values())
    return layouts.choose({how: readings[how] for how in ranks if ranks[how] == best}, job)


def _is_final(refusal: Refusal) -> bool:
    """No way makes a body smaller, and to cut a doubtful number in two would be a guess."""
    limit = refusal.facts.get("limit_name")
    return limit not in (None, "max_cell_digits") or AMBIGUOUS in str(refusal)


def _found(rows: list[Row], table: Table, job: Job) -> list[Square]:
    if clues := blanks.from_clue_list(rows, job):
        return [clues]
    squares = blocks.find_squares(wrapped.unwrapped(rows, job, table.notes), job)
    squares[0].notes[:0] = dict.fromkeys(table.notes)
    return squares
