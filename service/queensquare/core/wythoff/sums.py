"""Sums of games in normal play: several games side by side, where a turn is a move in any one."""

from collections.abc import Iterator
from functools import reduce
from operator import xor

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from queensquare.core.cancellation import checkpointed
from queensquare.core.errors import NotApplicable
from queensquare.core.results import also_a_dataclass
from queensquare.core.wythoff.grundy import LARGEST_TABLE_PILE, grundy_table
from queensquare.core.wythoff.moves import (
    Direction,
    Piles,
    Positions,
    checked_positions,
    direction_of,
)
from queensquare.core.wythoff.rules import Outcome


@also_a_dataclass
class SumMove(Struct, frozen=True, gc=False):
    index: int  # of the game
    take: Piles
    to: Piles
    direction: Direction


@also_a_dataclass
class SumAnalysis(Struct, frozen=True):
    outcome: Outcome
    grundy: int
    values: list[int]
    game_over: bool
    best_move: SumMove | None
    winning_moves: list[SumMove]  # at most three for each game


def analyse_sum(positions: Positions) -> SumAnalysis:
    """Say who wins several games played side by side, and how.

    The player to move loses exactly when the games' Grundy values XOR to 0.

    Args:
        positions: the games, written as for `analyse_batch`.

    Returns:
        A `SumAnalysis`, with each game's Grundy value and every winning move.

    Raises:
        Refusal: if a position is invalid, or a pile is above 4,095.

    >>> analyse_sum([(1, 2), (0, 3)]).best_move
    SumMove(index=1, take=Piles(a=0, b=3), to=Piles(a=0, b=0), direction='down')
    """
    games = checked_positions(positions)
    piles = [pile for game in games for pile in game]
    largest = max(piles, default=0)
    if largest > LARGEST_TABLE_PILE:
        message = f"A pile in a sum must be at most {LARGEST_TABLE_PILE}."
        raise NotApplicable(message, index=piles.index(largest) // 2)
    table = grundy_table(largest)
    values = [table.item(game) for game in games]
    if total := reduce(xor, values, 0):
        moves = [
            _move(index, games[index], *to)
            for index, value in checkpointed(enumerate(values))
            for to in sorted(_moves_to_value(table, *games[index], value ^ total))
        ]
        return SumAnalysis("win", total, values, False, moves[0], moves)
    if not largest:
        return SumAnalysis("loss", 0, values, True, None, [])
    index, from_b = divmod(piles.index(largest), 2)
    a, b = games[index]
    stall = _move(index, (a, b), *((a, b - 1) if from_b else (a - 1, b)))
    return SumAnalysis("loss", 0, values, False, stall, [])


def _moves_to_value(
    table: NDArray[np.uint16], a: int, b: int, value: int
) -> Iterator[tuple[int, int]]:
    """The positions one move from (a, b) that have this Grundy value: at most one each way.

    The value may be higher than that of (a, b).
    """
    shorter = min(a, b)
    for x in (table[b, :a] == value).nonzero()[0].tolist():  # by symmetry, as a row is quicker
        yield x, b
    for y in (table[a, :b] == value).nonzero()[0].tolist():
        yield a, y
    for k in (table.diagonal(b - a)[:shorter] == value).nonzero()[0].tolist():
        yield a - shorter + k, b - shorter + k


def _move(index: int, game: tuple[int, int], a: int, b: int) -> SumMove:
    take = Piles(game[0] - a, game[1] - b)
    return SumMove(index, take, Piles(a, b), direction_of(take))
