"""How searches share the time.

Every search is a generator of progress reports, so a strategy is a way to chain generators. There
are two: `fixed_numbers` and `free_numbers`.
Each goes from cheap to dear: textbook squares, short runs of the searches that often win at once,
and then all that apply, in turns. CP-SAT gets two spells among those, for what they miss.
"""

from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from importlib import import_module
from time import monotonic, thread_time

from queensquare.core.squares.completion.searches.progress import (
    REPORT_SECONDS,
    STILL_SEARCHING,
    Progress,
)
from queensquare.core.squares.question import Task

# The shares of the time left that go to our own searches and then to CP-SAT, round by round. Most
# answers and most proofs come at once or not for a long while, so the first round is short.
_ROUNDS = ((0.2, 0.1), (0.75, 1.0))
# Its model grows with the square of the blanks. Past this it passes 100 MiB, and never wins.
_MOST_CPSAT_BLANKS = 150


class CpSatMissing(Exception):
    """Time ran out on a search that was to use CP-SAT, which cannot be imported."""


def in_turns(shares: Mapping[Iterator[Progress], float]) -> Iterator[Progress]:
    """The reports of several searches, each of which gets its share of the processor."""
    spent = dict.fromkeys(shares, 0.0)
    while spent:
        search, began = min(spent, key=spent.__getitem__), thread_time()
        if (report := next(search, None)) is None:
            del spent[search]
        else:
            spent[search] += (thread_time() - began) / shares[search]
            yield report


def for_a_share(share: float, deadline: float, search: Iterator[Progress]) -> Iterator[Progress]:
    """The search's reports, for that share of the time left. It can go on from there later."""
    until = deadline - (1 - share) * (deadline - monotonic())
    while monotonic() < until and (report := next(search, None)) is not None:
        yield report


def with_cpsat(
    own: Iterator[Progress], task: Task, constants: range, limit: int, deadline: float
) -> Iterator[Progress]:
    """The reports of our own searches and of CP-SAT, until the deadline."""
    missing = False
    for own_share, cpsat_share in _ROUNDS if len(task.blanks) <= _MOST_CPSAT_BLANKS else ():
        yield from for_a_share(own_share, deadline, own)
        try:
            with closing(_cpsat(task, constants, limit)) as search:
                yield from for_a_share(cpsat_share, deadline, search)
        except ImportError:
            missing = True
    yield from for_a_share(1, deadline, own)
    if missing:
        raise CpSatMissing


def _cpsat(task: Task, constants: range, limit: int) -> Generator[Progress, None, None]:
    # The first import takes most of a second, which may be more than the caller will wait.
    thread = ThreadPoolExecutor(1)
    loading = thread.submit(import_module, f"{__package__}.cpsat")
    thread.shutdown(wait=False)
    while wait([loading], REPORT_SECONDS).not_done:
        yield STILL_SEARCHING
    yield from loading.result().search(task, constants, limit)
