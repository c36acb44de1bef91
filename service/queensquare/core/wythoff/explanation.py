"""Why a position is won or lost, and how a losing pair is related to the others."""

from dataclasses import dataclass
from typing import Literal

from queensquare.core.wythoff import pairs
from queensquare.core.wythoff.fibonacci import Place, array_place, zeckendorf
from queensquare.core.wythoff.pairs import Pair
from queensquare.core.wythoff.play import Analysis, Piles


@dataclass(frozen=True)
class PileFacts:
    zeckendorf: str
    kind: Literal["lower", "upper"] | None
    partner: int
    array: Place | None


@dataclass(frozen=True)
class Explanation:
    """The pair and the partners are Wythoff's, which are those of normal play."""

    summary: str
    pair: Pair
    a: PileFacts
    b: PileFacts


@dataclass(frozen=True)
class ExplainedPair(Pair):
    zeckendorf: dict[str, str]
    parents: list[Pair]
    children: list[Pair]


def explain_position(analysis: Analysis) -> Explanation:
    a, b = analysis.position.a, analysis.position.b
    return Explanation(_summary(analysis), pairs.pair(abs(a - b)), _facts(a), _facts(b))


def explain_pair(pair: Pair) -> ExplainedPair:
    digits = {"a": zeckendorf(pair.a), "b": zeckendorf(pair.b)}
    return ExplainedPair(pair.n, pair.a, pair.b, digits, pairs.parents(pair), pairs.children(pair))


def _facts(pile: int) -> PileFacts:
    digits, partner = zeckendorf(pile), pairs.partner(pile)
    if pile == 0:
        return PileFacts(digits, None, partner, None)
    kind: Literal["lower", "upper"] = "lower" if partner > pile else "upper"
    return PileFacts(digits, kind, partner, array_place(pile, digits))


def _named(piles: Piles, otherwise: str) -> str:
    """Long numbers would drown the sentence, and the answer has them anyway."""
    return f"({piles.a}, {piles.b})" if max(piles.a, piles.b) < 10**20 else otherwise


def _summary(analysis: Analysis) -> str:
    here, move = _named(analysis.position, "This position"), analysis.best_move
    if move is None:
        fate = "lost" if analysis.misere else "won"
        return f"The game is over: whoever took the last stone has {fate}."
    if analysis.outcome == "loss":
        text = f"{here} is a losing pair: no move leads from it to another one."
    else:
        how = {
            "left": "lowering a to the partner of b",
            "down": "lowering b to the partner of a",
            "diagonal": "taking the same from both piles",
        }[move.direction]
        target = _named(move.to, "a smaller position")
        text = f"{here} is won: {how} leaves {target}, which is a losing pair."
    if analysis.misere:
        text += " In misère play (0, 1) and (2, 2) lose in place of (0, 0) and (1, 2)."
    return text
