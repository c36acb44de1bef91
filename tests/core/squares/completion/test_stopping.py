"""Searches end when told to, and get by without OR-Tools."""

import subprocess
import sys
import threading
from dataclasses import astuple
from itertools import count
from math import inf

import pytest

from queensquare.core import cancellation, complete, magic_square, puzzle
from queensquare.core.cancellation import Cancelled, cancelled_when
from queensquare.core.squares.completion.searches import time_sharing
from queensquare.core.squares.completion.uniqueness import is_unique
from queensquare.core.squares.question import Question
from tests.completing import PATIENT
from tests.naive import completion as twin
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
        is_unique(Question(6, (None,) * 36))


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


@pytest.fixture
def time_out_after(monkeypatch):
    """Make time run out at the nth checkpoint, so that no test depends on the machine's speed."""

    def set_clock(checkpoints):
        readings = count()
        monkeypatch.setattr(cancellation, "_GRACE_SECONDS", -1)
        monkeypatch.setattr(
            cancellation, "monotonic", lambda: inf if next(readings) >= checkpoints else 0
        )
        return readings

    return set_clock


@pytest.mark.parametrize("numbers", ["distinct", "any", "fractions"])
def test_the_equations_and_the_working_stop_when_time_runs_out(time_out_after, numbers):
    readings = time_out_after(10)
    result = complete(
        empty(30), numbers=numbers, require="pandiagonal", explain=True, timeout=PATIENT
    )
    assert (result.status, result.exhaustive) == ("unknown", False)
    assert next(readings) <= 12  # one more to stop the search, and one to stop the working


@pytest.mark.parametrize(
    "options",
    [
        pytest.param({"numbers": "normal"}, id="normal"),
        pytest.param({"numbers": "distinct", "magic_constant": 18}, id="distinct"),
        pytest.param({"numbers": "any", "magic_constant": 3}, id="any"),
        pytest.param({"numbers": "fractions", "magic_constant": 1}, id="fractions"),
    ],
)
def test_an_answer_is_true_wherever_time_runs_out(time_out_after, options):
    whole = complete(empty(3), limit=30, timeout=PATIENT, **options)
    seen = set()
    for checkpoints in range(0, 90, 2):
        time_out_after(checkpoints)
        result = complete(empty(3), limit=30, explain=True, timeout=PATIENT, **options)
        seen.add(result.status)
        assert all(twin.meets(square, ()) for square in map(twin.exact, result.solutions))
        assert not result.exhaustive or sorted(result.solutions) == sorted(whole.solutions)
        if result.square:
            fills = [astuple(step.fill) for step in result.explanation if step.fill]
            assert len(fills) == 9 and naive.changed(empty(3), fills) == result.square
    assert seen == {"unknown", "solved"}


def test_a_working_that_is_cut_short_says_so(time_out_after):
    partial = naive.changed(magic_square(5).cells().tolist(), [(0, k, None) for k in range(5)])
    whole = complete(partial, explain=True, timeout=PATIENT).explanation
    for checkpoints in count():
        time_out_after(checkpoints)
        if (result := complete(partial, explain=True, timeout=PATIENT)).square:
            break
    assert result.explanation[0] == whole[0]
    assert result.explanation[-1].text.startswith("Time ran out for the working.")
    assert {step.fill for step in result.explanation} == {step.fill for step in whole}


def test_a_small_square_is_answered_however_short_the_timeout():
    result = complete([[8, 1, None], [None, 5, None], [None] * 3], explain=True, timeout=0)
    assert result.status == "solved"
    assert "search" not in [step.rule for step in result.explanation]


WITHOUT_OR_TOOLS = f"""
import sys
sys.modules["ortools"] = None
from queensquare.api import create_app
from queensquare.core import complete, puzzle
print(puzzle(5, "hard", seed=1).square)
print(complete([[1, None, None], [None] * 3, [None] * 3], numbers="distinct").status)
result = complete({HARD}, require="pandiagonal", timeout=2)
print(result.status, result.reason)
print(complete([[None] * 3] * 3, product=216, timeout=60).status)
try:
    complete([[None] * 5] * 5, numbers="primes")
except ValueError as refusal:
    print(refusal)
"""


def test_without_or_tools():
    output = subprocess.check_output([sys.executable, "-c", WITHOUT_OR_TOOLS], text=True)
    made, proved, given_up, small_product, refusal = output.splitlines()
    assert (made, proved) == (str(puzzle(5, "hard", seed=1).square), "impossible")
    assert given_up.startswith("unknown") and "OR-Tools is not installed" in given_up
    assert small_product == "solved" and "needs OR-Tools" in refusal


@pytest.mark.parametrize(
    "options",
    [
        {"numbers": "primes", "magic_constant": 233},
        {"product": 302400},
        {"product": 10**9, "count": True, "numbers": "any"},
    ],
    ids=["primes", "a product", "a count"],
)
def test_cpsat_gets_no_grace_after_the_deadline(monkeypatch, options):
    """Waiting for its thread uses no processor time, so a grace would hardly ever end."""
    pytest.importorskip("ortools")
    monkeypatch.setattr(cancellation, "_GRACE_SECONDS", inf)
    assert not complete([[None] * 5] * 5, **options, timeout=0.5).exhaustive
