import random
import re
import tracemalloc
from dataclasses import asdict
from decimal import Decimal
from fractions import Fraction

import msgspec
import numpy as np
import pytest

from queensquare.core import magic_square, verify
from queensquare.core.errors import NotApplicable
from queensquare.core.squares.asking import ask
from queensquare.core.squares.construction.methods import methods_for
from queensquare.core.squares.verdict import verify_all
from tests import known_squares as known
from tests.known_squares import DURER, LO_SHU, rows
from tests.naive import marking
from tests.naive import squares as naive

HALVES = [[Fraction(cell, 2) for cell in row] for row in LO_SHU]
TENTHS = [[Decimal(cell) / 10 for cell in row] for row in LO_SHU]
SENTENCES = {
    "too small": ([[5]], {}, "order", "The square is 1×1, but it must be at least 3×3."),
    "another order": (LO_SHU, {"order": 4}, "order", "The square is 3×3, but it must be 4×4."),
    "a changed clue": (
        rows("8 1 6/3 5 7/4 9 2"),
        {"clues": rows("8 _ _/_ _ 3/_ _ _")},
        "clue",
        "The puzzle has 3 in the third cell of the second row, but this square has 7 there.",
    ),
    "nine fives": ([[5] * 3] * 3, {}, "numbers", "The number 5 is used more than once."),
    "a number too large": (
        rows("9 2 7/4 6 8/5 10 3"),
        {"numbers": "normal"},
        "numbers",
        "The second cell of the third row is 10, which is not one of the numbers 1 to 9.",
    ),
    "a half": (
        [[4, 1, 3], [1, 2, 3], [2, Fraction(9, 2), 1]],
        {"numbers": "any"},
        "numbers",
        "The second cell of the third row is 9/2, which is not a whole number.",
    ),
    "a listed number too often": (
        [[2] * 3] * 3,
        {"values": [1, 2, 3] * 3},
        "numbers",
        "The number 2 is used 9 times, not 3 times.",
    ),
    "one wrong row": (
        rows("8 1 6/3 5 8/4 9 2"),
        {"numbers": "any"},
        "magic",
        "The second row adds up to 16, but the others add up to 15.",
    ),
    "two wrong columns": (
        rows("1 8 6/3 5 7/4 9 2"),
        {},
        "magic",
        "The first column adds up to 8, but the first row adds up to 15.",
    ),
    "only one row has the sum that was asked for": (
        rows("8 1 6/3 5 8/4 9 2"),
        {"numbers": "any", "magic_constant": 16},
        "magic",
        "The first row adds up to 15, but every line must add up to 16.",
    ),
    "no line is right": (
        rows("1 2 4/3 5 6/7 8 9"),
        {"magic_constant": 30},
        "magic",
        "The first row adds up to 7, but every line must add up to 30.",
    ),
    "another sum": (
        TENTHS,
        {"magic_constant": Fraction(4, 3)},
        "constant",
        "Every line adds up to 1.5, but the sum must be 4/3.",
    ),
    "not pandiagonal": (
        rows("8 1 6/3 5 7/4 9 2"),
        {"require": "pandiagonal"},
        "require",
        "The square is magic, but it must also be pandiagonal: the broken diagonal down to the "
        "right from the third cell of the first row adds up to 18, not 15.",
    ),
    "not associative": (
        rows("7 12 1 14/2 13 8 11/16 3 10 5/9 6 15 4"),
        {"require": "associative"},
        "require",
        "The square is magic, but it must also be associative: the first cell of the first row "
        "and the cell opposite it make 11, but the second cell of the first row and the cell "
        "opposite it make 27.",
    ),
}


@pytest.mark.parametrize(("square", "question", "kind", "text"), SENTENCES.values(), ids=SENTENCES)
def test_a_fault_tells_a_pupil_where_to_look(square, question, kind, text):
    verdict = verify(square, **question)
    assert {fault.kind: fault.text for fault in verdict.faults}[kind] == text
    assert verdict.correct is False and not verdict


@pytest.mark.parametrize(
    ("square", "question"),
    [
        pytest.param(LO_SHU, {}, id="no question"),
        pytest.param([[1]], {"order": 1}, id="order 1, if asked for"),
        pytest.param(known.SAGRADA_FAMILIA, {"numbers": "any"}, id="repeats, if allowed"),
        pytest.param(HALVES, {"start": Decimal("4.5"), "step": Decimal("-0.5")}, id="halves"),
        pytest.param(LO_SHU, {"clues": [4] + [0] * 8, "numbers": "normal"}, id="0 as a blank"),
        pytest.param(
            LO_SHU, {"clues": [*LO_SHU[:2], [None] * 3], "values": LO_SHU[2]}, id="blanks' values"
        ),
    ],
)
def test_a_correct_answer(square, question):
    verdict = verify(square, **question)
    assert verdict and verdict.correct is True and verdict.faults == []


@pytest.mark.parametrize(
    ("parameter", "question"),
    [
        ("order", {"order": 0}),
        ("clues", {"clues": [None] * 8}),
        ("clues", {"clues": []}),
        ("clues", {"clues": [None] * 9, "order": 4}),
        ("clues", {"clues": [[1, 2], [3]]}),
        ("clues", {"clues": [0.5] * 9}),
        ("clues", {"clues": "8,_,_,_"}),
        ("clues", {"clues": [10] + [None] * 8, "numbers": "normal"}),
        ("clues", {"clues": [5, 5] + [None] * 7}),
        ("values", {"values": range(8)}),
        ("values", {"values": range(9), "order": 4}),
        ("values", {"values": [1] * 8 + [2]}),
        ("numbers", {"numbers": "normal", "start": 2}),
        ("magic_constant", {"numbers": "normal", "order": 3, "magic_constant": 16}),
        ("magic_constant", {"start": 0, "order": 10**10, "magic_constant": 16}),
        ("magic_constant", {"numbers": "any", "magic_constant": Fraction(1, 2)}),
        ("require", {"require": "gnomon", "clues": [None] * 9}),
    ],
    ids=lambda value: f"{value!s:.50}",
)
def test_a_bad_question_is_refused_before_any_square_is_seen(parameter, question):
    with pytest.raises(NotApplicable) as refusal:
        ask(**question)
    assert refusal.value.facts == {"parameter": parameter}


def a_class(seed):
    """A question, and answers to it: right, nearly right, of other orders and in other numbers."""
    chance = random.Random(seed)
    n = chance.choice([1, 3, 3, 4, 4, 4, 5, 8])
    unit = chance.choice([1, 1, 1, -3, Fraction(1, 6), Fraction(5, 2), 2**26, 2**56, 10**30])
    shift = chance.choice([0, 0, 0, -5, Fraction(1, 2), 2**31 - 20, 2**63 - 70])

    def answer():
        order = chance.choice([n] * 9 + [3])
        method = chance.choice(methods_for(order)).name
        method = None if method == "random" and order > 4 else method
        square = magic_square(order, method, seed=chance.randrange(3)).cells().tolist()
        r, c, y, x = (chance.randrange(order) for _ in range(4))
        retyped = (r, c, chance.choice([square[y][x], 0, 10**20, Fraction(7, 2)]))
        exchanged = [(r, c, square[y][x]), (y, x, square[r][c])]
        square = naive.changed(square, chance.choice([[], [], [retyped], exchanged]))
        square = chance.choice([square] * 7 + [[[cell % 3 for cell in row] for row in square]])
        times = chance.choice([unit] * 5 + [2])
        return [[cell * times + shift for cell in row] for row in square]

    model = [cell * unit + shift for cell in magic_square(n, seed=0).cells().ravel().tolist()]
    question = chance.choice(
        [
            *({"numbers": kind} for kind in (None, None, "normal", "distinct", "any", "fractions")),
            {"start": unit + shift, "step": unit},
            {"values": model},
            {"values": [k % 3 * unit + shift for k in range(1, n * n + 1)]},
        ]
    )
    optional = {
        "order": n,
        "clues": [cell or None if chance.random() < 0.2 else None for cell in model],
        "magic_constant": sum(model[:n]),
        "require": chance.sample(["pandiagonal", "associative", "gnomon"], chance.randint(1, 2)),
    }
    question |= {name: value for name, value in optional.items() if chance.random() < 0.4}
    return question, [answer() for _ in range(12)]


def test_a_class_is_marked_as_a_teacher_would_and_as_each_square_alone_is():
    seen = set()
    for seed in range(150):
        arguments, answers = a_class(seed)
        try:
            question = ask(**arguments)
        except NotApplicable as refusal:
            if refusal.facts["parameter"] != "require":
                assert all(marking.faults(each, **arguments) for each in answers), seed
            continue
        for square, verdict in zip(answers, verify_all(answers, question), strict=True):
            kinds = [fault.kind for fault in verdict.faults]
            assert kinds == marking.faults(square, **arguments), (seed, square)
            assert repr(verdict) == repr(verify(square, **arguments))
            assert verdict.correct == (not kinds)
            assert all(re.fullmatch(r"[A-Z].*\d.*\.", fault.text) for fault in verdict.faults)
            seen |= set(kinds or ["none"])
    assert seen == {"none", "order", "clue", "numbers", "magic", "constant", "require"}


def test_rare_properties_are_told_apart_within_a_stack():
    squares = [known.FRANKLIN, known.PFEFFERMANN, known.NELSON_PRIMES, LO_SHU, [[5] * 3] * 3]
    squares += [rows("2 9 12/36 6 1/3 4 18"), rows("1 2 3/2 3 1/3 1 2"), rows("1 2 3/8 9 4/7 6 5")]
    squares += [
        magic_square(8, name).cells().tolist() for name in ("bordered", "most_perfect", "diagonal")
    ]
    assert verify_all(squares * 300, ask()) == list(map(verify, squares)) * 300


def test_costly_members_stop_at_the_orders_given():
    small, large = verify_all([LO_SHU, DURER], ask(), multimagic_up_to=3, traits_up_to=3)
    assert (small.multimagic_degree, small.traits) == (1, [])
    assert (large.multimagic_degree, large.traits) == (None, None)


def test_a_verdict_is_plain_data():
    verdict = verify(naive.changed(DURER, [(0, 0, 3)]), numbers="normal")
    assert msgspec.json.decode(msgspec.json.encode(verdict)) == asdict(verdict)
    assert asdict(verdict)["faults"][0]["kind"] == "numbers"


@pytest.mark.parametrize("numbers", [{"numbers": "normal"}, {"start": 1}], ids=str)
def test_a_large_square_is_marked_in_little_memory(numbers):
    grid = magic_square(1001).cells()
    grid[900, 22] = 0
    tracemalloc.start()
    verdict = verify(grid, order=1001, require="associative", **numbers)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert verdict.faults[0].text.startswith("The twenty-third cell of the 901st row is 0")
    assert peak < 2 * grid.nbytes


def test_cells_at_the_ends_of_a_word_do_not_wrap():
    square = np.array(LO_SHU, dtype=np.int32) + (2**31 - 10)
    assert verify(square, start=2**31 - 9)
    assert not verify(square, start=-(2**31) - 9)


@pytest.mark.parametrize("bottom", [1, 3])
def test_a_number_too_long_for_str_is_still_named(bottom):
    verdict = verify([[Fraction(10**5000, bottom)] * 3] * 3)
    number = "1" + "0" * 5000 + ("/3" if bottom > 1 else "")
    assert verdict.faults[0].text == f"The number {number} is used more than once."


def test_a_clue_is_kept_whatever_the_denominators():
    clues = [LO_SHU[0][0]] + [None] * 8
    verdict = verify(LO_SHU, clues=clues, magic_constant=Fraction(31, 2))
    assert [fault.kind for fault in verdict.faults] == ["constant"]
    assert [fault.kind for fault in verify(HALVES, clues=clues).faults] == ["clue"]
