"""How several searches share the time that is left.

Searches run from the cheapest to the costliest: textbook squares, short runs of those that often
succeed at once, and then all that apply, in turns. CP-SAT gets two spells, for what they miss.
"""

from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from importlib import import_module
from importlib.util import find_spec
from time import monotonic, thread_time
from types import ModuleType

from queensquare.core.errors import NotApplicable, OverLimit
from queensquare.core.squares.completion.searches.progress import (
    REPORT_SECONDS,
    STILL_SEARCHING,
    Progress,
    Search,
)
from queensquare.core.squares.question import Question

# The shares of the time left that go to our own searches and then to CP-SAT, round by round. Most
# answers and most proofs come at once or not for a long while, so the first round is short.
_ROUNDS = ((0.2, 0.1), (0.75, 1.0))
# CP-SAT's model grows with the square of the number of blanks. With more than these it needs over
# 100 MiB, and our own searches always finish first.
_MOST_CPSAT_BLANKS = 150
# Where CP-SAT must choose the numbers too, it seldom fills more blanks than these in time.
_MOST_BLANKS_TO_CHOOSE = 64


def lacks_cpsat(question: Question) -> bool:
    """Whether CP-SAT would be tried on this question, but OR-Tools is not installed."""
    return len(question.blanks) <= _MOST_CPSAT_BLANKS and find_spec("ortools") is None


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


def until(deadline: float, search: Search) -> Search:
    """The search's reports, until the deadline. Checkpoints alone would stop CP-SAT too late,
    since waiting for its thread uses up none of their grace."""
    with closing(search):
        yield from for_a_share(1, deadline, search)


def with_cpsat(
    own: Iterator[Progress], question: Question, constants: range, limit: int, deadline: float
) -> Iterator[Progress]:
    """The reports of our own searches and of CP-SAT, until the deadline."""
    for own_share, cpsat_share in _ROUNDS if len(question.blanks) <= _MOST_CPSAT_BLANKS else ():
        yield from for_a_share(own_share, deadline, own)
        with suppress(ImportError), closing(_cpsat(question, constants, limit)) as search:
            yield from for_a_share(cpsat_share, deadline, search)
    yield from for_a_share(1, deadline, own)


def _cpsat(question: Question, constants: range, limit: int) -> Search:
    cpsat = yield from _load_cpsat()
    yield from cpsat.search(question, constants, limit)


def needing_cpsat(question: Question) -> Generator[Progress, None, ModuleType]:
    """Load the module `cpsat` for a question that no other search can answer, or refuse it."""
    if len(question.blanks) > (most := _MOST_BLANKS_TO_CHOOSE):
        why = f"With primes, a pool or a product, the blanks must be at most {most}."
        raise OverLimit(why, limit_name="most_blanks", limit=most)
    if lacks_cpsat(question):
        raise NotApplicable("This question needs OR-Tools, which is not installed.")
    return (yield from _load_cpsat())


def _load_cpsat() -> Generator[Progress, None, ModuleType]:
    # The first import takes most of a second, which may be more than the caller will wait.
    thread = ThreadPoolExecutor(1)
    loading = thread.submit(import_module, f"{__package__}.cpsat")
    thread.shutdown(wait=False)
    while wait([loading], REPORT_SECONDS).not_done:
        yield STILL_SEARCHING
    return loading.result()
