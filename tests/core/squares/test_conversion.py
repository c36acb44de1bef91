from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from queensquare.core import Refusal, magic_square, transform, verify
from queensquare.core.errors import NotASquare
from queensquare.core.squares.conversion import as_scaled
from queensquare.core.squares.rational import Scale, ScaledGrid

CELLS = [[8, 1, 6], [3, 5, 7], [4, 9, 2]]


class Table:
    """As the data frames of other libraries are."""

    def __array__(self, dtype=None, copy=None):
        return np.array(CELLS, dtype=dtype)


@pytest.mark.parametrize(
    "square",
    [
        magic_square(3),
        Table(),
        tuple(map(tuple, CELLS)),
        list(np.array(CELLS)),
        [[np.uint8(cell) for cell in row] for row in CELLS],
        *(np.array(CELLS, dtype=kind) for kind in ("i1", "u8", ">i4", object)),
        np.ma.array(CELLS),
        ScaledGrid(np.array(CELLS)),
        ScaledGrid(np.array(CELLS) * 4, Scale(4)),
    ],
)
def test_every_form_of_a_square(square):
    assert repr(verify(square)) == repr(verify(CELLS))
    assert transform(square, "transpose").T.tolist() == CELLS


def test_numpy_integers_do_not_wrap():
    for square in (np.full((2, 2), 2**64 - 1), [[np.uint64(2**64 - 1)] * 2] * 2):
        assert verify(square).magic_constant == 2**65 - 2
    assert verify([[Fraction(1, 3), np.int64(2**62)]] * 2).sums.columns[1] == 2**63


@pytest.mark.parametrize(
    ("last", "numerators", "denominator"), [(6, [1, 2, 2, 1], 2), (9, [2, 4, 4, 3], 4)]
)
def test_the_denominator_is_the_least(last, numerators, denominator):
    scaled = as_scaled(ScaledGrid(np.array([[6, 12], [12, last]]), Scale(12, True)))
    assert scaled.numerators.ravel().tolist() == numerators
    assert scaled.scale == Scale(denominator, True)


ENDLESS = []
ENDLESS += [ENDLESS, ENDLESS]
NO_SQUARES = [
    *(None, 7, "7", ["12", "34"], [b"12", b"34"], {0: [1]}, [{0: 1}], [{1}], iter([[1]]), list),
    *([], [[]], [1], [[1, 2]], [[1, 2], [3]], [[1, 2], 3], [[[1]]], ENDLESS),
    [np.zeros((2, 2), dtype=int), np.zeros((2, 3), dtype=int)],
    *(np.zeros(shape, dtype=int) for shape in [(), (1,), (0, 0), (1, 2), (1, 1, 1)]),
    *(np.ones((1, 1), dtype=kind) for kind in (bool, float, complex, str, "m8[s]")),
    np.ma.array([[1]], mask=True),
    *([[cell]] for cell in (1.0, True, np.True_, "1", None, 1j, np.timedelta64(1, "s"))),
    *([[Decimal(text)]] for text in ("NaN", "sNaN", "Infinity", "1e999999999")),
    ScaledGrid(np.array([[0.5]])),
    ScaledGrid([[Fraction(1, 2)]]),
]


@pytest.mark.parametrize("square", NO_SQUARES, ids=lambda square: type(square).__name__)
@pytest.mark.parametrize("function", [verify, transform])
def test_anything_else_is_refused(function, square):
    with pytest.raises(NotASquare):
        function(square)


@pytest.mark.parametrize("scale", [2, Scale(0), Scale(-2), Scale(0.5)])
def test_a_bad_scale_is_refused(scale):
    with pytest.raises(Refusal):
        verify(ScaledGrid(np.array(CELLS), scale))


def test_a_refusal_names_the_cell():
    with pytest.raises(NotASquare, match=r"Cell \(1, 0\) .* not 0.5") as refusal:
        verify([[1, 2], [0.5, 3]])
    assert refusal.value.facts == {"row": 1, "col": 0}
