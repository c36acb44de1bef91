"""The table of methods, which the routes, the error messages and the tests all read."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, islice

from queensquare.core import arguments
from queensquare.core.errors import NoSuchSquare, quoted
from queensquare.core.squares.construction import (
    bimagic,
    even,
    lessons,
    odd,
    seeds,
    special_lessons,
)
from queensquare.core.squares.construction.bordered import bordered
from queensquare.core.squares.construction.figures import Step
from queensquare.core.squares.grid import Grid


@dataclass(frozen=True)
class Orders:
    text: str
    holds: Callable[[int], bool]
    largest: int | None = None

    def __contains__(self, order: int) -> bool:
        return 1 <= order <= (self.largest or order) and self.holds(order)

    def nearest(self, order: int) -> list[int]:
        """The closest order below this one and the closest above, where they exist."""
        below = range(min(order, self.largest or order), 0, -1)
        above = range(max(order, 1), self.largest + 1) if self.largest else count(max(order, 1))
        return [n for side in (below, above) for n in islice(filter(self.holds, side), 1)]


@dataclass(frozen=True)
class Recipe:
    """How a square is worked out, varied by a seed, and taught."""

    formula: Callable[[int, Grid, Grid], Grid]
    reindexing: seeds.Reindexing
    lesson: Callable[[Grid], list[Step]]


@dataclass(frozen=True)
class Method:
    name: str
    orders: Orders
    promises: tuple[str, ...]  # flags of a verdict, beyond normal and magic
    recipe: Recipe | None  # None where the square is found by `search`
    summary: str
    textbook: bool = True  # whether it is commonly taught, so that people set puzzles from it


@dataclass(frozen=True)
class MethodDescription:
    name: str
    orders: str
    promises: list[str]
    summary: str


@dataclass(frozen=True)
class MethodList:
    methods: list[MethodDescription]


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
_TABLE = [
    Method("siamese", _ODD, ("associative",),
           Recipe(odd.siamese, seeds.mirrored_shuffle, lessons.siamese),
           "Walk up and right from the middle of the top row, stepping down when blocked."),
    Method("terrace", _ODD, ("associative",),
           Recipe(odd.terrace, seeds.mirrored_shuffle, lessons.terrace),
           "Bachet's: count along the diagonals of a diamond, then fold the overhangs in."),
    Method("lozenge", _ODD, ("associative",),
           Recipe(odd.lozenge, seeds.mirrored_shuffle, lessons.lozenge),
           "Conway's: the odd numbers fill a central diamond, the even numbers the corners."),
    Method("knight", Orders("odd, not a multiple of 3", lambda n: n % 6 in (1, 5)),
           ("pandiagonal", "associative"),
           Recipe(odd.knight, seeds.centred_stride, lessons.knight),
           "Walk by knight's moves from the middle of the top row, stepping down when blocked."),
    Method("diagonal", _DOUBLY_EVEN, ("associative",),
           Recipe(even.diagonal, seeds.mirrored_shuffle, lessons.diagonal),
           "Count forwards on the diagonals of each 4×4 block, and backwards elsewhere."),
    Method("lux", _SINGLY_EVEN, (),
           Recipe(even.lux, seeds.mirrored_shuffle, lessons.lux),
           "Conway's: each cell of a Siamese square becomes a 2×2 block shaped L, U or X."),
    Method("strachey", _SINGLY_EVEN, (),
           Recipe(even.strachey, seeds.mirrored_shuffle, lessons.strachey),
           "Four Siamese quadrants, with some columns exchanged between top and bottom."),
    Method("pandiagonal", Orders("from 4, except 4k+2", lambda n: n >= 4 and n % 4 != 2),
           ("pandiagonal",),
           Recipe(_pandiagonal, seeds.shifted_stride, lessons.pandiagonal),
           "Diabolic: the broken diagonals are magic too, at every order that has one."),
    Method("most_perfect", _DOUBLY_EVEN, ("most_perfect", "pandiagonal"),
           Recipe(even.most_perfect, seeds.shifted_stride, lessons.most_perfect),
           "Two alternating patterns of digits give every 2×2 block the same sum."),
    Method("bordered", Orders("from 3", lambda n: n >= 3), ("bordered",),
           Recipe(bordered, seeds.unmoved, lessons.bordered),
           "Rings of complementary pairs, so that each inner square is magic too."),
    Method("matlab", Orders("all but 2", lambda n: n != 2), (),
           Recipe(_matlab, seeds.mirrored_shuffle, lessons.matlab),
           "Without a seed, cell for cell what magic(n) gives in MATLAB and Octave."),
    Method("random", Orders("3 to 20", lambda n: n >= 3, largest=20), (),
           None,
           "A square with no pattern, found by a search. Each seed gives another.",
           textbook=False),
    Method("franklin", Orders("8k", lambda n: n % 8 == 0), ("pandiagonal",),
           Recipe(even.franklin, seeds.shuffled_pairs, special_lessons.franklin),
           "Franklin's kind: half lines, bent diagonals and 2×2 blocks have fixed sums too.",
           textbook=False),
    Method("bimagic", Orders("powers of a prime from 8 to 1,024, but no prime",
                             lambda n: n in bimagic.ORDERS, largest=max(bimagic.ORDERS)), (),
           Recipe(bimagic.bimagic, seeds.mirrored_shuffle, special_lessons.bimagic),
           "A square that stays magic when every cell is squared.",
           textbook=False),
]
# fmt: on
METHODS = {method.name: method for method in _TABLE}


def methods_for(order: int) -> list[Method]:
    """The textbook methods that fit an order. Puzzles and completion draw on these."""
    return [method for method in _TABLE if method.textbook and order in method.orders]


def list_methods(order: int | None = None) -> MethodList:
    """Describe every method, or only those that fit `order`.

    Raises `Refusal` if the order is not a positive integer.

    >>> [method.name for method in list_methods(6).methods]
    ['lux', 'strachey', 'bordered', 'matlab', 'random']
    """
    order = None if order is None else arguments.integer(order, "order", minimum=1)
    return MethodList(
        [
            MethodDescription(each.name, each.orders.text, list(each.promises), each.summary)
            for each in _TABLE
            if order is None or order in each.orders
        ]
    )


def choose_method(order: int, name: str | None) -> Method:
    """The method with this name, or with no name the order's default.

    Raises `NoSuchSquare` if it does not fit the order, and says what would.
    """
    for method in METHODS.values():
        if name in (None, method.name) and order in method.orders:
            return method
    names = [method.name for method in _TABLE if order in method.orders]
    facts: dict[str, object] = {"methods": names}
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
    if name in METHODS:
        facts["nearest_orders"] = nearest = METHODS[name].orders.nearest(order)
        why += f" For {name}, the nearest order is {' or '.join(map(str, nearest))}."
    raise NoSuchSquare(why, **facts)
