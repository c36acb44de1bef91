"""How a search reports what it has found.

A search is a generator that yields a report every few milliseconds. It never reads the clock to
stop: whoever reads the reports decides when there have been enough.
"""

from collections.abc import Generator
from contextlib import closing

from queensquare.core.squares.question import Filling

# The fillings just found, and whether the search has now given every filling that exists.
Progress = tuple[list[Filling], bool]
Search = Generator[Progress, None, None]  # one that must be closed, since it may hold a thread
STILL_SEARCHING: Progress = ([], False)
EXHAUSTED: Progress = ([], True)
REPORT_SECONDS = 0.05  # the time between reports, while a search waits for another thread


class GaveUp(Exception):
    """Raised by a search that ends with time left and no proof. It says how far it looked."""


def proving_if(leaves_nothing_out: bool, search: Search) -> Search:
    """The search's reports. Its end proves nothing if it had only some of the numbers to try."""
    with closing(search):
        yield from ((found, ended and leaves_nothing_out) for found, ended in search)
