"""Positions and moves, under any rule.

Results are msgspec's frozen structs, not dataclasses, because a batch makes tens of thousands of
them and they are several times cheaper to build and to write.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np
from msgspec import Struct

from queensquare.core.arguments import bad_argument, integer
from queensquare.core.errors import NotApplicable, Refusal
from queensquare.core.results import also_a_dataclass

Direction = Literal["left", "down", "diagonal"]


@also_a_dataclass
class Piles(Struct, frozen=True, gc=False):
    a: int
    b: int


@also_a_dataclass
class Move(Struct, frozen=True, gc=False):
    take: Piles
    to: Piles
    direction: Direction
    remoteness: int  # of `to`


Positions = Iterable[Piles | Sequence[int]]


def direction_of(take: Piles) -> Direction:
    return "down" if not take.a else "left" if not take.b else "diagonal"


def checked_positions(positions: Any, name: str = "positions") -> list[tuple[int, int]]:
    """A caller's pairs of piles, as Python's integers. A refusal gives the `index` at fault.

    >>> checked_positions([(1, 2), Piles(3, 4), np.array([5, 6])])
    [(1, 2), (3, 4), (5, 6)]
    """
    if isinstance(positions, str | bytes) or not np.iterable(positions):
        raise bad_argument(name, "a list of pairs of piles", positions)
    checked = []
    for index, position in enumerate(positions):
        if type(position) is tuple and len(position) == 2:
            a, b = position
            if type(a) is type(b) is int and a >= 0 and b >= 0:
                checked.append(position)
                continue
        try:
            checked.append(_checked_position(position, f"{name}[{index}]"))
        except Refusal as refusal:
            raise NotApplicable(str(refusal), parameter=name, index=index) from None
    return checked


def _checked_position(position: object, name: str) -> tuple[int, int]:
    match position.tolist() if isinstance(position, np.ndarray) else position:
        case [a, b] | Piles(a, b) | {"a": a, "b": b}:
            return integer(a, f"{name}.a", 0), integer(b, f"{name}.b", 0)
    raise bad_argument(name, "a pair of piles", position)
