"""Why a position is won or lost."""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import asdict

from queensquare.core.results import also_a_dataclass
from queensquare.core.wythoff import pairs
from queensquare.core.wythoff.fibonacci import Place, array_place, zeckendorf
from queensquare.core.wythoff.moves import Piles
from queensquare.core.wythoff.pairs import Pair
from queensquare.core.wythoff.play import Analysis, analyse
from queensquare.core.wythoff.rules import Rule, rule_of_play


@dataclass(frozen=True)
class PileFacts:
    """One pile, under the rule in play. A member that has no meaning for it is None."""

    zeckendorf: str
    kind: Literal["lower", "upper"] | None  # None for a pile that is its own partner
    partner: int  # the other pile of the one losing pair that holds this pile
    array: Place | None


@dataclass(frozen=True)
class Explanation:
    summary: str
    pair: Pair  # the one losing pair whose piles differ by as much as this position's
    a: PileFacts
    b: PileFacts


@also_a_dataclass
class ExplainedAnalysis(Analysis, frozen=True):
    explanation: Explanation


def explain_position(
    a: int, b: int, *, misere: bool = False, tolerance: int = 0
) -> ExplainedAnalysis:
    """Analyse a position, and add the reason why it is won or lost.

    Args:
        a, b, misere: as for `analyse`.
        tolerance: must be 0.

    Returns:
        What `analyse` returns, with an `explanation` that is true of the rule in play.

    Raises:
        Refusal: where `analyse` does, and for a tolerance above 0.

    >>> explain_position(3, 5).explanation.summary
    '(3, 5) is a losing pair: no move leads from it to another one.'
    """
    analysis = analyse(a, b, misere=misere, tolerance=tolerance)
    explanation = _explain(rule_of_play(misere, tolerance), analysis)
    return ExplainedAnalysis(**asdict(analysis), explanation=explanation)


def _explain(rule: Rule, analysis: Analysis) -> Explanation:
    rule.require_explanation()
    a, b = analysis.position.a, analysis.position.b
    pair = rule.pair_with_difference(abs(a - b))
    return Explanation(_summary(analysis, rule.remark), pair, _facts(rule, a), _facts(rule, b))


def _facts(rule: Rule, pile: int) -> PileFacts:
    digits, partner = zeckendorf(pile), rule.partner(pile)
    if partner == pile:
        return PileFacts(digits, None, partner, None)
    # The Wythoff array sets each pile beside its partner in normal play. So it says nothing
    # true of a pile to which the rule gives another partner.
    place = array_place(pile, digits) if partner == pairs.partner(pile) else None
    return PileFacts(digits, "lower" if pile < partner else "upper", partner, place)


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
