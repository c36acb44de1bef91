"""The table of methods, which the routes, the error messages and the tests all read."""

from collections.abc import Callable
from dataclasses import dataclass

from queensquare.core.errors import NoSuchSquare, quoted
from queensquare.core.squares.construction import even, lessons, odd, seeds
from queensquare.core.squares.construction.bordered import bordered
from queensquare.core.squares.grid import Grid

Formula = Callable[[int, Grid, Grid], Grid]


@dataclass(frozen=True)
class Orders:
    text: str
    holds: Callable[[int], bool]


@dataclass(frozen=True)
class Method:
    name: str
    orders: Orders
    promises: tuple[str, ...]  # beyond normal and magic
    formula: Formula
    reindexing: seeds.Reindexing
    lesson: lessons.Lesson
    summary: str


def _pandiagonal(n: int, row: Grid, col: Grid) -> Grid:
    formula = even.most_perfect if n % 2 == 0 else odd.knight if n % 3 else odd.balanced_knight
    return formula(n, row, col)


def _matlab(n: int, row: Grid, col: Grid) -> Grid:
    if n % 4 == 0:
        return n * n + 1 - even.diagonal(n, row, col)
    return (odd.siamese if n % 2 else even.strachey)(n, row, col)


_ODD = Orders("odd", lambda n: n % 2 == 1)
_DOUBLY_EVEN = Orders("4k", lambda n: n % 4 == 0)
_SINGLY_EVEN = Orders("4k+2, from 6", lambda n: n % 4 == 2 and n >= 6)

# An order's default is the first method that fits it.
# fmt: off
METHODS = {method.name: method for method in [
    Method("siamese", _ODD, ("associative",),
           odd.siamese, seeds.mirrored_shuffle, lessons.siamese,
           "Walk up and right from the middle of the top row, stepping down when blocked."),
    Method("terrace", _ODD, ("associative",),
           odd.terrace, seeds.mirrored_shuffle, lessons.terrace,
           "Bachet's: count along the diagonals of a diamond, then fold the overhangs in."),
    Method("lozenge", _ODD, ("associative",),
           odd.lozenge, seeds.mirrored_shuffle, lessons.lozenge,
           "Conway's: the odd numbers fill a central diamond, the even numbers the corners."),
    Method("knight", Orders("odd, not a multiple of 3", lambda n: n % 6 in (1, 5)),
           ("pandiagonal", "associative"),
           odd.knight, seeds.centred_stride, lessons.knight,
           "Walk by knight's moves from the middle of the top row, stepping down when blocked."),
    Method("diagonal", _DOUBLY_EVEN, ("associative",),
           even.diagonal, seeds.mirrored_shuffle, lessons.diagonal,
           "Count forwards on the diagonals of each 4×4 block, and backwards elsewhere."),
    Method("lux", _SINGLY_EVEN, (),
           even.lux, seeds.mirrored_shuffle, lessons.lux,
           "Conway's: each cell of a Siamese square becomes a 2×2 block shaped L, U or X."),
    Method("strachey", _SINGLY_EVEN, (),
           even.strachey, seeds.mirrored_shuffle, lessons.strachey,
           "Four Siamese quadrants, with some columns exchanged between top and bottom."),
    Method("pandiagonal", Orders("from 4, except 4k+2", lambda n: n >= 4 and n % 4 != 2),
           ("pandiagonal",),
           _pandiagonal, seeds.shifted_stride, lessons.pandiagonal,
           "A square whose broken diagonals are magic too, at every order that has one."),
    Method("most_perfect", _DOUBLY_EVEN, ("most_perfect", "pandiagonal"),
           even.most_perfect, seeds.shifted_stride, lessons.most_perfect,
           "Two alternating patterns of digits give every 2×2 block the same sum."),
    Method("bordered", Orders("from 3", lambda n: n >= 3), ("bordered",),
           bordered, seeds.unmoved, lessons.bordered,
           "Rings of complementary pairs, so that each inner square is magic too."),
    Method("matlab", Orders("all but 2", lambda n: n != 2), (),
           _matlab, seeds.mirrored_shuffle, lessons.matlab,
           "Without a seed, cell for cell what magic(n) gives in MATLAB and Octave."),
]}
# fmt: on


def methods_for(order: int) -> list[Method]:
    return [method for method in METHODS.values() if order >= 1 and method.orders.holds(order)]


def choose_method(order: int, name: str | None) -> Method:
    """The named method, or the order's default; a refusal lists the methods that fit."""
    for method in METHODS.values():
        if name in (None, method.name) and order >= 1 and method.orders.holds(order):
            return method
    names = [method.name for method in methods_for(order)]
    if order < 1:
        why = "The order must be at least 1."
    elif order == 2:
        why = (
            "No normal magic square of order 2 exists: equal sums would force all four cells "
            "to be equal. Ask for order 1, or 3 and above."
        )
    elif name in METHODS:
        why = f"The {name} method does not fit order {order}: its orders are "
        why += f"{METHODS[name].orders.text}. Use one of {', '.join(names)}."
    else:
        why = f"There is no method {quoted(str(name))}. Use one of {', '.join(names)}."
    raise NoSuchSquare(why, methods=names)
