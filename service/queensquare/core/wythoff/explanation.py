"""Why a position is won or lost."""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import asdict

from queensquare.core.arguments import integer
from queensquare.core.wythoff import pairs
from queensquare.core.wythoff.fibonacci import Place, array_place, zeckendorf
from queensquare.core.wythoff.moves import Piles
from queensquare.core.wythoff.pairs import Pair
from queensquare.core.wythoff.play import Analysis, analyse_under
from queensquare.core.wythoff.rules import rule_of_play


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


class ExplainedAnalysis(Analysis, frozen=True):
    explanation: Explanation


def explain_position(
    a: int, b: int, *, misere: bool = False, tolerance: int = 0
) -> ExplainedAnalysis:
    """What `analyse` says, and why. A tolerance above 0 is refused.

    >>> explain_position(3, 5).explanation.summary
    '(3, 5) is a losing pair: no move leads from it to another one.'
    """
    rule, a, b = rule_of_play(misere, tolerance), integer(a, "a", 0), integer(b, "b", 0)
    rule.require_explanation()
    analysis = analyse_under(rule, a, b)
    summary = _summary(analysis, rule.remark)
    explanation = Explanation(summary, pairs.pair(abs(a - b)), _facts(a), _facts(b))
    return ExplainedAnalysis(**asdict(analysis), explanation=explanation)


def _facts(pile: int) -> PileFacts:
    digits, partner = zeckendorf(pile), pairs.partner(pile)
    if pile == 0:
        return PileFacts(digits, None, partner, None)
    kind: Literal["lower", "upper"] = "lower" if partner > pile else "upper"
    return PileFacts(digits, kind, partner, array_place(pile, digits))


def _named(piles: Piles, otherwise: str) -> str:
    """Long numbers would drown the sentence, and the answer has them anyway."""
    return f"({piles.a}, {piles.b})" if max(piles.a, piles.b) < 10**20 else otherwise


def _summary(analysis: Analysis, remark: str) -> str:
    here, move = _named(analysis.position, "This position"), analysis.best_move
    if move is None:
        fate = "lost" if analysis.outcome == "win" else "won"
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
    return f"{text} {remark}".rstrip()
