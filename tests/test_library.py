"""`import queensquare`."""

import dataclasses
import inspect
import json
import pickle
import pprint
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import get_args, get_type_hints

import numpy as np
import openpyxl
import pytest

import queensquare as q
from queensquare import core
from tests.contract.document import OPERATIONS

LO_SHU = [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
RESULTS = {
    "magic_square": lambda: q.magic_square(3),
    "a lesson's step": lambda: q.magic_square(6).explain()[0],
    "list_methods": lambda: q.list_methods(8),
    "verify": lambda: q.verify([[8, 1, 6], [3, 5, 7], [4, 9, 3]]),
    "complete": lambda: q.complete(q.puzzle(3).square, explain=True),
    "nearest": lambda: q.nearest([[1, 2, 3], [4, 5, 6], [7, 8, 9]]),
    "puzzle": lambda: q.puzzle(3),
    "worksheet": lambda: q.worksheet(3, count=2),
    "order4_catalog": lambda: q.order4_catalog(limit=2),
    "order4_patterns": lambda: q.order4_patterns(),
    "read": lambda: q.read(str(LO_SHU))[0],
    "analyse": lambda: q.analyse(12, 14),
    "explain_position": lambda: q.explain_position(12, 14),
    "perfect_line": lambda: next(q.perfect_line(12, 14)),
    "choose_move": lambda: q.choose_move(12, 14),
    "review_game": lambda: q.review_game([(3, 4), (3, 3)]),
    "analyse_sum": lambda: q.analyse_sum([(1, 2), (0, 3)]),
    "losing_pairs": lambda: q.losing_pairs(3, 1, explain=True)[0],
    "queen_board": lambda: q.queen_board(range(3), range(3)),
    "hints": lambda: q.hints(4, 6),
    "winning_puzzle": lambda: q.winning_puzzle(3),
}


@pytest.mark.parametrize("name", core.__all__)
def test_each_name_of_the_core_is_at_the_top_with_its_result_type(name):
    assert getattr(q, name) is getattr(core, name) and name in dir(q)
    returned = get_type_hints(getattr(core, name)).get("return")
    for kind in filter(dataclasses.is_dataclass, [returned, *get_args(returned)]):
        assert getattr(q, kind.__name__) is kind


def test_other_names_are_missing_as_usual():
    assert not any(hasattr(q, name) for name in ("verfy", "a.b", "", "__wrapped__"))


@pytest.mark.parametrize(
    "script",
    [
        "from queensquare import *; verify, read, Verdict",
        "from queensquare import core, settings, verify; assert verify is core.verify",
        "import sys, queensquare; queensquare.read('[[1]]'); assert 'flask' not in sys.modules",
    ],
    ids=["a star", "beside submodules", "without Flask"],
)
def test_ways_to_import(script):
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("make", RESULTS.values(), ids=RESULTS)
def test_asdict_gives_plain_data(make):
    result = make()
    assert json.loads(json.dumps(dataclasses.asdict(result)))
    assert pickle.loads(pickle.dumps(result)) == result == dataclasses.replace(result)
    assert pprint.pformat(result, width=20).startswith(type(result).__name__)


def test_asdict_of_a_position_is_the_routes_answer(client):
    answer = client.get("/wythoff/12/14?explain=true").json
    assert dataclasses.asdict(q.explain_position(12, 14)) == answer


@pytest.mark.parametrize(
    ("make", "rows"),
    [
        pytest.param(lambda: q.magic_square(3), LO_SHU, id="a built square"),
        pytest.param(lambda: q.magic_square(1, start=Fraction(1, 3)), [[Fraction(1, 3)]], id="⅓"),
        pytest.param(lambda: q.complete([[8, 1, None], *LO_SHU[1:]]), LO_SHU, id="a completion"),
        pytest.param(lambda: q.read("[[null]]", blanks=True)[0], [[None]], id="a blank"),
        pytest.param(
            lambda: q.read(f"[[{2**63 + 1}, -1], [0, 1]]")[0],
            [[2**63 + 1, -1], [0, 1]],
            id="past 63 bits",
        ),
    ],
)
def test_asarray_is_the_exact_grid(make, rows):
    assert np.asarray(make()).tolist() == rows
    assert (np.asarray(make()).dtype.kind == "i") == (rows == LO_SHU)


def test_asarray_takes_a_type_and_every_result_with_a_square():
    assert np.asarray(q.magic_square(3, step=Fraction(1, 2)), float).sum() == 27
    for result in (q.puzzle(4), q.worksheet(4).puzzles[0], q.order4_catalog().squares[0]):
        assert np.asarray(result).tolist() == result.square


def test_a_result_with_no_square_is_no_array():
    with pytest.raises(q.Refusal, match="This Completion has no square"):
        np.asarray(q.complete([[None] * 2] * 2, numbers="normal"))


def test_a_square_prints_as_a_square_that_reads_back():
    assert str(q.magic_square(3, start=-4)) == " 3 -4  1\n-2  0  2\n-1  4 -3"
    for square in (q.magic_square(100), q.magic_square(4, step=Fraction(1, 3))):
        assert q.read(str(square))[0].square == square.cells().tolist()


def test_a_result_prints_as_its_square():
    for result in (q.puzzle(4), q.worksheet(3, step=Fraction(1, 3)).puzzles[0]):
        assert q.read(str(result), blanks=True)[0].square == result.square
    for result in (q.complete([[8, 1, None], *LO_SHU[1:]]), q.nearest(LO_SHU)):
        assert str(result) == "8 1 6\n3 5 7\n4 9 2"
    assert "status='impossible'" in str(q.complete([[None] * 2] * 2, numbers="normal"))


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
@pytest.mark.parametrize(
    "call",
    [
        "numpy.asarray(q.magic_square(10**6))",
        "q.verify(q.magic_square(10**6))",
        "q.magic_square(10**8, step=Fraction(1, 3)).cells()",
    ],
)
def test_a_square_too_large_for_the_memory_fails_before_it_fills_any(call):
    script = f"""
import resource, numpy, queensquare as q
from fractions import Fraction
q.verify(q.magic_square(3))
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
try:
    {call}
except MemoryError:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before)
"""
    pages_touched = int(subprocess.check_output([sys.executable, "-c", script], timeout=60))
    assert pages_touched < 100


@pytest.mark.parametrize(
    ("given", "named"),
    [
        pytest.param(None, "None", id="an unreadable entry's square"),
        pytest.param(Path("ada.txt"), r"\w+Path", id="a path"),
        pytest.param("8 1 6 / 3 5 7 / 4 9 2", "str", id="text"),
        pytest.param(["8 1 6", "3 5 7", "4 9 2"], "a list of str", id="lines"),
        pytest.param(q.read(str(LO_SHU)), "a list of Entry", id="all that was read"),
    ],
)
@pytest.mark.parametrize("function", [q.verify, q.transform, q.nearest])
def test_what_is_no_list_of_rows_is_named(function, given, named):
    with pytest.raises(q.Refusal, match=f"list of rows, not {named}\\. .*queensquare.read"):
        function(given)


def test_the_manual_names_each_argument_that_is_not_a_routes_parameter():
    manual = (Path(__file__).parents[1] / "docs/python.md").read_text()
    routes = OPERATIONS.values()
    parameters = {each["name"] for route in routes for each in route.get("parameters", ())}
    functions = [getattr(q, name) for name in q.__all__ if name.islower()]
    names = {name for each in functions for name in inspect.signature(each).parameters}
    section = manual.split("## Functions")[1].split("\n## ")[0]
    assert [name for name in names - parameters - {"source"} if name not in section] == []


def test_a_huge_square_prints_a_corner_that_cannot_be_taken_for_the_square():
    printed = str(q.magic_square(10**15))
    assert printed.count("\n") == 4 and printed.split()[:2] == ["1", "9" * 30]
    assert q.read(printed)[0].problem


@pytest.mark.parametrize(
    ("source", "options", "squares"),
    [
        pytest.param("8 1 6\n3 5 7\n4 9 2", {}, [LO_SHU], id="text"),
        pytest.param("8;1;6\n3;5;7\n4;9;2".encode("utf-16"), {}, [LO_SHU], id="bytes"),
        pytest.param('[["1/2"]]', {}, [[[Fraction(1, 2)]]], id="a fraction"),
        pytest.param("[[0.1]]", {}, [[[Decimal("0.1")]]], id="a decimal"),
        pytest.param("1 " * 18, {"order": 3}, [[[1] * 3] * 3] * 2, id="cut by the order"),
        pytest.param(
            "8 0 0\n0 5 0\n0 0 0",
            {"blanks": True},
            [[[8, None, None], [None, 5, None], [None] * 3]],
            id="zeros as blanks",
        ),
    ],
)
def test_read(source, options, squares):
    assert repr([entry.square for entry in q.read(source, **options)]) == repr(squares)


def test_read_a_workbook_with_an_empty_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Ada"
    for row in LO_SHU:
        book.active.append(row)
    book.create_sheet("Ben")
    book.save(tmp_path / "5b.xlsx")
    ada, ben = q.read(tmp_path / "5b.xlsx")
    assert (ada.name, ada.square, ada.problem) == ("5b.xlsx / Ada", LO_SHU, None)
    assert (ben.name, ben.square) == ("5b.xlsx / Ben", None) and isinstance(ben.problem, q.Refusal)
    assert dataclasses.asdict(ben)["problem"].args == ben.problem.args
    with pytest.raises(q.Refusal):
        q.verify(ben.square)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        pytest.param("answers/5b.xlsx", {}, r"give Path\('answers/5b.xlsx'\)", id="a file's name"),
        pytest.param(LO_SHU, {}, "^source must be a Path, bytes or text", id="a list"),
        pytest.param(b"", {}, "^The input is empty", id="nothing"),
        pytest.param("1", {"order": 0}, "^order must be at least 1", id="order 0"),
        pytest.param("1", {"order": 10**30}, "^order must be at most", id="a huge order"),
        pytest.param("1", {"blanks": "no"}, "^blanks must be True or False", id="text for a flag"),
    ],
)
def test_read_refuses(source, options, message):
    with pytest.raises(q.Refusal, match=message):
        q.read(source, **options)


def test_a_problem_does_not_speak_of_curl():
    assert "curl" not in str(q.read("1 2 3 4 5")[0].problem)


def test_read_has_the_services_limits(monkeypatch, tmp_path):
    (tmp_path / "square").write_text("8 1 6\n3 5 7\n4 9 22")
    monkeypatch.setenv("QUEENSQUARE_MAX_BODY_BYTES", "17")
    with pytest.raises(q.Refusal, match="at most 17"):
        q.read(tmp_path / "square")
    with pytest.raises(FileNotFoundError):
        q.read(tmp_path / "missing")
