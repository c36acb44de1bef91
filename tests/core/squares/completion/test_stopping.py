"""Searches end when told to, and get by without OR-Tools."""

import subprocess
import sys
import threading

import pytest

from queensquare.core import complete, puzzle
from queensquare.core.cancellation import Cancelled, cancelled_when
from queensquare.core.squares.completion.searches import time_sharing
from queensquare.core.squares.completion.uniqueness import is_unique
from queensquare.core.squares.question import Task
from tests.completing import PATIENT
from tests.naive import squares as naive
from tests.naive.completion import empty

# No search here gets anywhere with this in minutes.
HARD = naive.changed(empty(11), [(k, k * k % 11, 1 + 7 * k) for k in range(11)])


def after(checks):
    """A condition that holds from its nth check on, and may be asked by this thread alone."""
    left, thread = iter(range(checks)), threading.get_ident()

    def condition():
        assert threading.get_ident() == thread
        return next(left, None) is None

    return condition


@pytest.mark.parametrize("numbers", ["normal", "distinct", "any"])
def test_a_search_is_cancelled(numbers):
    with cancelled_when(after(1500)), pytest.raises(Cancelled):
        complete(HARD, numbers=numbers, require="pandiagonal", limit=1000, timeout=PATIENT)


def test_the_test_of_uniqueness_is_cancelled():
    with cancelled_when(after(40)), pytest.raises(Cancelled):
        is_unique(Task(6, (None,) * 36))


def test_cpsat_is_cancelled_and_leaves_no_thread_solving(monkeypatch):
    cpsat = pytest.importorskip("queensquare.core.squares.completion.searches.cpsat")
    monkeypatch.setattr(time_sharing, "_ROUNDS", [(0, 1)])
    solve, state = cpsat.cp_model.CpSolver.solve, []

    def watched(*arguments):
        state.append("began")
        state.append(status := solve(*arguments))
        return status

    monkeypatch.setattr(cpsat.cp_model.CpSolver, "solve", watched)
    with cancelled_when(lambda: bool(state)), pytest.raises(Cancelled):
        complete(HARD, require="pandiagonal", timeout=PATIENT)
    assert state == ["began", cpsat.cp_model.UNKNOWN]


WITHOUT_OR_TOOLS = f"""
import sys
sys.modules["ortools"] = None
from queensquare.api import create_app
from queensquare.core import complete, puzzle
print(puzzle(5, "hard", seed=1).square)
print(complete([[1, None, None], [None] * 3, [None] * 3], numbers="distinct").status)
result = complete({HARD}, require="pandiagonal", timeout=2)
print(result.status, result.reason)
"""


def test_without_or_tools():
    output = subprocess.check_output([sys.executable, "-c", WITHOUT_OR_TOOLS], text=True)
    made, proved, given_up = output.splitlines()
    assert (made, proved) == (str(puzzle(5, "hard", seed=1).square), "impossible")
    assert given_up.startswith("unknown") and "OR-Tools is not installed" in given_up
