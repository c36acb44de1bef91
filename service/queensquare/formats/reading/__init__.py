"""One reader for squares as people have them. The content decides what it is.

JSON and .npy say exactly what they hold. Anything else is a table, and takes these steps:

    forms/              bytes → lines of cells, in each way that may be meant
    tokens              lines → rows of numbers, blanks and other marks
    finding/decoration  a row → its cells, and the words beside them
    finding/blocks      rows → blocks of rows whose cells line up
    finding/layouts     a block → a square within its margins, or several by its shape
    finding/notes       every other row → a note, or else a refusal
    squares             a square's rows → one array over one denominator

`tables` and `finding/search` call them in this order. Where two readings remain, both are named.
"""

from queensquare.core.errors import NotASquare, Refusal
from queensquare.core.squares.rational import ScaledGrid
from queensquare.formats.reading import blanks, encoding, tables
from queensquare.formats.reading.blanks import Partial
from queensquare.formats.reading.forms import documents, literals, markup, npy, spreadsheets, unread
from queensquare.formats.reading.forms import text as plain_text
from queensquare.formats.reading.job import PIECE, Job, Zero
from queensquare.formats.reading.numbers import parse_number
from queensquare.formats.reading.squares import Square, scaled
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
    """From the form that is surest to be recognised, down to plain text."""
    if body.startswith(npy.MAGIC):
        return npy.read(body, job)
    if body.startswith(spreadsheets.MAGIC):
        return tables.read(spreadsheets.tables(body, job), job, all_alike=True)
    text = encoding.as_utf8(body)
    if squares := documents.read(text, job):
        return squares
    text = encoding.plainer(text)
    if table := markup.table(text):
        unread.check(text, is_code=b"\\begin" in text[:PIECE])
        return tables.read({"in the markup": table}, job)
    in_brackets = literals.tables(text, job)
    unread.check(text, is_code=bool(in_brackets))
    try:
        squares = tables.read(in_brackets or plain_text.tables(text, job), job)
    except NotASquare:
        if in_brackets:
            unread.check_folding(text)  # which names the deeper cause
        raise
    if any(square.is_folded for square in squares):
        unread.check_folding(text)
        unread.check_sides(squares, text)
    return squares
