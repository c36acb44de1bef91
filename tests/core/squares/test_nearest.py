import random
from dataclasses import astuple
from decimal import Decimal
from fractions import Fraction
from functools import cache

import pytest

from queensquare.core import Refusal, nearest, order4_catalog
from tests.known_squares import DURER, KNIGHT_5, LO_SHU, rows
from tests.naive import choosing
from tests.naive import completion as twin
from tests.naive import squares as naive


@cache
def every_square(order):
    bases = [LO_SHU] if order == 3 else [each.square for each in order4_catalog(limit=880).squares]
    return [square for base in bases for square in naive.symmetries(base)]


def assert_nearest(square, by, start=1, step=1):
    found, other = nearest(square, by, start=start, step=step), {"cells": "total", "total": "cells"}
    every = [
        [[start + (cell - 1) * step for cell in row] for row in each]
        for each in every_square(len(square))
    ]
    distances = [choosing.distance(square, each, by) for each in every]
    least = min(distances)
    tied = [each for each, distance in zip(every, distances, strict=True) if distance == least]
    assert found.distance == least and found.square in tied
    second = [choosing.distance(square, each, other[by]) for each in (found.square, *tied)]
    assert second[0] == min(second)
    changes = [(change.row, change.col, change.new) for change in found.changes]
    assert naive.changed(square, changes) == found.square
    assert all(square[each.row][each.col] == each.old != each.new for each in found.changes)


@pytest.mark.parametrize("by", ["cells", "total"])
@pytest.mark.parametrize(("order", "seed"), [*((3, k) for k in range(10)), (4, 0), (4, 1), (4, 2)])
def test_it_equals_a_walk_through_the_catalog(order, seed, by):
    chance = random.Random(seed)
    assert_nearest([chance.choices(range(-2, order**2 + 3), k=order) for _ in range(order)], by)


NUMBERS = {
    "even numbers": (rows("16 2 12/6 10 14/8 4 18"), 2, 2),
    "a step down": (LO_SHU, 3, -1),
    "thirds against halves": ([[Fraction(c, 2) for c in row] for row in LO_SHU], 0, Fraction(1, 3)),
    "decimals": (LO_SHU, Decimal("0.5"), 1),
    "gaps that overflow 64 bits": ([[2**62] * 3, [-(2**62)] * 3, [1, 2, 3]], 1, 1),
    "huge numbers": (LO_SHU, -(10**40), 10**39),
}


@pytest.mark.parametrize("by", ["cells", "total"])
@pytest.mark.parametrize(("square", "start", "step"), NUMBERS.values(), ids=NUMBERS)
def test_other_numbers(square, start, step, by):
    assert_nearest(square, by, start, step)


@pytest.mark.parametrize("require", ["", "pandiagonal", "associative", "gnomon"])
def test_blanks_cost_nothing_and_requirements_are_met(require):
    partial, require = rows("1 2 _ 4/_ 6 _ 0/9 _ _ 12/_ 14 15 _"), require.split()

    def differences(square):
        pairs = enumerate(zip(naive.cells(partial), naive.cells(square), strict=True))
        return [(*divmod(k, 4), old, new) for k, (old, new) in pairs if old not in (None, new)]

    found = nearest(partial, require=require)
    allowed = [square for square in every_square(4) if twin.meets(square, require)]
    assert found.square in allowed and found.distance == min(map(len, map(differences, allowed)))
    assert list(map(astuple, found.changes)) == differences(found.square)


def test_a_magic_square_is_its_own_nearest():
    found = nearest(DURER)
    assert (found.square, found.distance, found.changes) == (DURER, 0, [])


def test_whole_numbers_stay_integers_beside_a_decimal_slip():
    found = nearest([[Decimal("4.5"), 9, 2], *LO_SHU[1:]], "total")
    assert {type(cell) for cell in naive.cells(found.square)} == {int}
    assert found.distance == Decimal("0.5")


REFUSED = {
    "order 5": (KNIGHT_5, {}, "orders 3 and 4 only"),
    "order 2": ([[1, 2], [3, 4]], {}, "orders 3 and 4 only"),
    "pandiagonal at order 3": (LO_SHU, {"require": "pandiagonal"}, "No normal square"),
    "a gnomon at order 3": (LO_SHU, {"require": "gnomon"}, "has order 4"),
    "another measure": (LO_SHU, {"by": "swaps"}, "by must be"),
    "no step": (LO_SHU, {"step": 0}, "step must not be 0"),
}


@pytest.mark.parametrize(("square", "options", "words"), REFUSED.values(), ids=REFUSED)
def test_refusals(square, options, words):
    with pytest.raises(Refusal, match=words):
        nearest(square, **options)
