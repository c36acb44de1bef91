"""Rectangular windows of the queen's board."""

from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Literal

from msgspec import Struct

from queensquare.core.arguments import one_of, span
from queensquare.core.cancellation import checkpointed
from queensquare.core.errors import NotApplicable
from queensquare.core.results import also_a_dataclass
from queensquare.core.wythoff.grundy import grundy_rows
from queensquare.core.wythoff.moves import Piles
from queensquare.core.wythoff.play import analyse_under
from queensquare.core.wythoff.rules import NORMAL, Rule, rule_of_play

Shown = Literal["remoteness", "grundy"]

_MOST_GRUNDY_CELLS = 2**32  # hours of work


@also_a_dataclass
class Board(Struct, frozen=True, omit_defaults=True):
    losing: list[Piles]
    values: list[list[int]] | None = None


def queen_board(
    a: range, b: range, *, show: Shown | None = None, misere: bool = False, tolerance: int = 0
) -> Board:
    """The losing cells among the piles `a` and `b`, by the rule `misere` and `tolerance` set.

    With `show`, `values[i][j]` is the remoteness or the Grundy value of (a[i], b[j]). Raises
    `Refusal` for a bad argument, and for Grundy values under any rule but the normal one.

    >>> queen_board(range(2), range(3), show="grundy")
    Board(losing=[Piles(a=0, b=0), Piles(a=1, b=2)], values=[[0, 1, 2], [1, 2, 0]])
    """
    rule, a, b = rule_of_play(misere, tolerance), span(a, "a"), span(b, "b")
    values = None
    if show is not None:
        fill = {"remoteness": remoteness_values, "grundy": grundy_values}
        values = fill[one_of(show, "show", fill)](a, b, rule)
    return Board(losing_cells(a, b, rule), values)


def losing_cells(a: range, b: range, rule: Rule = NORMAL) -> list[Piles]:
    return [Piles(x, y) for x in checkpointed(a) if (y := rule.partner(x)) in b]


def remoteness_values(a: range, b: range, rule: Rule = NORMAL) -> list[list[int]]:
    # Cells in a line share a pile or a difference, and so the costly square root.
    rule = replace(rule, partner=cache(rule.partner), nearby=cache(rule.nearby))
    return [[analyse_under(rule, x, y).remoteness for y in checkpointed(b)] for x in a]


def grundy_values(a: range, b: range, rule: Rule = NORMAL) -> list[list[int]]:
    rule.require_grundy_values()
    if a.stop * b.stop > _MOST_GRUNDY_CELLS:
        message = "Grundy values are filled in from the corner, and this window is too far from it."
        raise NotApplicable(message, parameter="show")
    return [row[b.start :] for row in islice(grundy_rows(a.stop, b.stop), a.start, None)]
