"""Three hints that lead a player to the best move, and teach the idea on the way.

The sentences never ask which rule is in play. They rest on what holds under every rule: each
number is in exactly one losing pair, and no two losing pairs have the same difference.
"""

from dataclasses import dataclass
from itertools import takewhile

from queensquare.core.wythoff.moves import Direction, Move, Piles
from queensquare.core.wythoff.play import Analysis, analyse
from queensquare.core.wythoff.rules import Rule, rule_of_play

# Longer numbers would drown a sentence, and the answer has them anyway.
_TOO_LONG_TO_SAY = 10**20
_PAIRS_SHOWN = 5


@dataclass(frozen=True)
class Hint:
    text: str
    direction: Direction | None = None
    move: Move | None = None


@dataclass(frozen=True)
class Hints:
    hints: list[Hint]


def hints(a: int, b: int, *, misere: bool = False, tolerance: int = 0) -> Hints:
    """Give hints for the player to move, each telling more than the one before.

    Args:
        a, b: the piles, of any size.
        misere, tolerance: the rule of play, as for `analyse`.

    Returns:
        `Hints`. A won position has three: what to look for, then the `direction`, then the best
        `move`. A lost one has one, with the move that holds out longest. A finished game has none.

    Raises:
        Refusal: where `analyse` does.

    >>> [hint.direction for hint in hints(4, 6).hints]
    [None, 'diagonal', 'diagonal']
    """
    here = analyse(a, b, misere=misere, tolerance=tolerance)
    if (move := here.best_move) is None:
        return Hints([])
    if here.outcome == "loss":
        return Hints([Hint(_why_lost(here, move), move.direction, move)])
    what_to_look_for = Hint(_what_to_look_for(move, rule_of_play(misere, tolerance)))
    which_way = Hint(_which_way(here, move), move.direction)
    return Hints([what_to_look_for, which_way, Hint(_which_move(move), move.direction, move)])


def _what_to_look_for(move: Move, rule: Rule) -> str:
    if move.remoteness < 2:
        aim = "leave your opponent only" if move.remoteness else "take"
        return f"You can win in one move. Look for a way to {aim} the last stone."
    first = [rule.pair(n) for n in range(_PAIRS_SHOWN)]
    # The list stops short of the pair that the move leaves, which is for the player to find.
    shown = takewhile(lambda pair: pair.a != min(move.to.a, move.to.b), first)
    pairs = ", ".join(filter(None, (_named(Piles(pair.a, pair.b)) for pair in shown)))
    go = _said("go " + "{}, " * _PAIRS_SHOWN + "and so on", *(pair.b - pair.a for pair in first))
    return (
        f"You can win{_said(' in {} moves', move.remoteness // 2 + 1)}. Leave a losing pair: two "
        f"piles, in either order, that lose for whoever is to move. The list begins {pairs}. Each "
        "new pair starts with the smallest number not yet used, and the pairs' differences "
        f"{go or 'grow by the tolerance plus 1'}. Continue the list until you can reach a pair."
    )


def _which_way(here: Analysis, move: Move) -> str:
    if move.direction == "diagonal":
        way = _from_both_piles(move)
        why = "that difference, and its piles are smaller than yours"
    else:
        lowered, kept = ("first", "second") if move.direction == "left" else ("second", "first")
        pile = here.position.b if move.direction == "left" else here.position.a
        way = f"Keep the {kept} pile, and take from the {lowered}."
        why = (
            f"{_said('{}', pile) or f'the {kept} pile'} in it, and its other number is smaller "
            f"than your {lowered} pile"
        )
    if move.remoteness > 1:  # a win in one move needs no theory
        way += f" One losing pair has {why}, so you can reach it."
    if len(here.winning_moves) == 1:
        return f"{way} No other move wins."
    return f"{way} There is more than one winning move, but none is quicker."


def _from_both_piles(move: Move) -> str:
    left = abs(move.to.a - move.to.b)
    if move.take.a == move.take.b:
        how = "the same number from both piles, which keeps their difference"
        how += _said(" of {}", left)
    else:
        by = _said("{} ", abs(move.take.a - move.take.b))
        pile = "first" if move.take.a > move.take.b else "second"
        result = _said("leaves a difference of {}", left) or "changes their difference"
        how = f"from both piles, but {by}more from the {pile}, which {result}"
    return f"Take {how}."


def _which_move(move: Move) -> str:
    if move.remoteness == 0:
        then = "You have taken the last stone, and won."
    elif move.remoteness == 1:
        then = "Your opponent must then take the last stone, and loses."
    else:
        then = "That is a losing pair. Whatever your opponent does, you can reach another one."
    return f"Take {_described(move)}. {then}"


def _why_lost(here: Analysis, move: Move) -> str:
    if here.remoteness == 1:
        return "You cannot win: your only move takes the last stone, and that loses."
    return (
        f"You cannot win against perfect play: {_named(here.position) or 'this'} is a losing pair, "
        "and no move leads to another one. Taking from one pile keeps the other, whose number is "
        "in no other pair. Taking from both cannot give the difference of another pair. "
        f"To hold out longest, take {_described(move)}."
    )


def _described(move: Move) -> str:
    """What a move takes and leaves, in words that follow "take"."""
    a, b = (_said("{}", amount) or "enough" for amount in (move.take.a, move.take.b))
    if move.direction == "left":
        taken = f"{a} from the first pile"
    elif move.direction == "down":
        taken = f"{b} from the second pile"
    elif move.take.a == move.take.b:
        taken = f"{_said('{}', move.take.a) or 'the same number'} from each pile"
    else:
        taken = f"{a} from the first pile and {b} from the second"
    return f"{taken}, to leave {_named(move.to) or 'the position that comes with this hint'}"


def _named(piles: Piles) -> str:
    return _said("({}, {})", piles.a, piles.b)


def _said(phrase: str, *numbers: int) -> str:
    """The phrase with the numbers in it, or nothing if one of them is too long to say."""
    return phrase.format(*numbers) if max(numbers) < _TOO_LONG_TO_SAY else ""
