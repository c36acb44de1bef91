"""Puzzles of the kind "win in three", made by walking backwards from a losing pair."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from queensquare.core import randomness
from queensquare.core.arguments import integer
from queensquare.core.wythoff.moves import Move, Piles
from queensquare.core.wythoff.play import analyse_under
from queensquare.core.wythoff.rules import Rule, rule_of_play

# A solution takes up to this many stones more than the losing pair's larger pile has. That gives
# even the shortest puzzles some variety, and keeps them on a small board.
_EXTRA_STONES = 10
# Most positions on a pair's diagonal have a second winning move. Staying with a direction for
# several tries keeps the three about equally common.
_TRIES_FOR_A_DIRECTION = 20


@dataclass(frozen=True)
class WinningPuzzle:
    position: Piles
    moves: int
    solution: Move


def winning_puzzle(
    moves: int = 3, *, seed: int = 0, misere: bool = False, tolerance: int = 0
) -> WinningPuzzle:
    """Make a position that has exactly one winning move.

    Args:
        moves: how many moves of their own the player needs against the best defence, from 1 up.
        seed: any integer. The same arguments give the same puzzle.
        misere, tolerance: the rule of play, as for `analyse`.

    Returns:
        A `WinningPuzzle`: the `position`, `moves`, and the `solution`, which is the first move.

    Raises:
        Refusal: if an argument is invalid.

    >>> winning_puzzle(3, seed=1).solution.to in (Piles(3, 5), Piles(5, 3))
    True
    """
    rule = rule_of_play(misere, tolerance)
    moves, seed = integer(moves, "moves", 1), integer(seed, "seed")
    below = randomness.fair_chooser(f"winning puzzle:{seed:x}:{moves:x}")
    pair = rule.pair(moves - 1)  # the winner needs n more moves after leaving pair number n
    goal = Piles(pair.a, pair.b) if below(2) else Piles(pair.b, pair.a)
    # This ends, since adding to the pair's larger pile alone always leaves just one winning move.
    positions = _positions_before(rule, goal, pair.b + _EXTRA_STONES, below)
    analyses = (analyse_under(rule, a, b) for a, b in positions)
    found = next(analysis for analysis in analyses if len(analysis.winning_moves) == 1)
    return WinningPuzzle(found.position, moves, found.winning_moves[0])


def _positions_before(
    rule: Rule, goal: Piles, reach: int, below: Callable[[int], int]
) -> Iterator[tuple[int, int]]:
    """Endless random positions from which one move, of up to `reach` a pile, leads to the goal."""
    while True:
        from_a, from_b = ((1, 0), (0, 1), (1, 1))[below(3)]
        for _ in range(_TRIES_FOR_A_DIRECTION):
            first = 1 + below(reach)
            least, most = max(1, first - rule.tolerance), min(reach, first + rule.tolerance)
            second = least + below(most - least + 1)
            yield goal.a + from_a * first, goal.b + from_b * second
