"""One reader for squares as people have them. The content decides what it is.

    .npy:  npy
    JSON:  encoding → documents → rows
    text:  encoding → printouts → tables → rows → labels → margins

Whatever is skipped is noted, and whatever could be read in two ways is refused.
"""

from queensquare.core.squares.grid import Grid
from queensquare.formats.reading import documents, encoding, npy, tables
from queensquare.formats.reading.rows import Frame, Job
from queensquare.settings import Limit, Settings


def read_square(body: bytes, settings: Settings, order_limit: Limit) -> tuple[Grid, list[str]]:
    """The square and the notes."""
    frame = _read(body, Job(settings, order_limit, blanks=False))
    return frame.grid, frame.notes


def read_partial(body: bytes, settings: Settings) -> tuple[list[list[int | None]], list[str]]:
    """The same for a square with blanks, which come out as None."""
    frame = _read(body, Job(settings, settings.max_complete_order, blanks=True))
    cells: list[list[int | None]] = frame.grid.tolist()
    for row, col in frame.blanks:
        cells[row][col] = None
    return cells, frame.notes


def _read(body: bytes, job: Job) -> Frame:
    if body.startswith(npy.MAGIC):
        return npy.read(body, job)
    text = encoding.as_utf8(body)
    return documents.read(text, job) or tables.read(text, job)
