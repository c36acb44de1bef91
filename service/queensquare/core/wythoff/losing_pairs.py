"""The losing pairs of any rule in order, and how each is related to the others."""

from dataclasses import dataclass

from queensquare.core.arguments import flag, integer
from queensquare.core.cancellation import checkpointed
from queensquare.core.wythoff import pairs
from queensquare.core.wythoff.fibonacci import zeckendorf
from queensquare.core.wythoff.pairs import Pair
from queensquare.core.wythoff.rules import Rule, rule_of_play


@dataclass(frozen=True)
class ExplainedPair(Pair):
    zeckendorf: dict[str, str]
    parents: list[Pair]
    children: list[Pair]


def losing_pairs(
    start: int = 0,
    count: int = 20,
    *,
    explain: bool = False,
    misere: bool = False,
    tolerance: int = 0,
) -> list[Pair]:
    """List the losing positions (a, b) with a ≤ b, nearest the end of the game first.

    Each one's mirror image (b, a) loses too.

    Args:
        start: the number of the first pair, counted from 0.
        count: how many pairs.
        explain: whether to add each pair's Zeckendorf digits, parents and children.
        misere, tolerance: the rule of play, as for `analyse`.

    Returns:
        A list of `Pair`, or with `explain` of `ExplainedPair`.

    Raises:
        Refusal: if an argument is invalid, or `explain` comes with a tolerance above 0.

    >>> losing_pairs(1, 2, tolerance=1)
    [Pair(n=1, a=1, b=3), Pair(n=2, a=2, b=6)]
    """
    rule, start = rule_of_play(misere, tolerance), integer(start, "start", 0)
    numbers = checkpointed(range(start, start + integer(count, "count", 0)))
    if not flag(explain, "explain"):
        return list(map(rule.pair, numbers))
    rule.require_explanation()
    return [_explained(rule, rule.pair(n)) for n in numbers]


def _explained(rule: Rule, pair: Pair) -> ExplainedPair:
    digits = {"a": zeckendorf(pair.a), "b": zeckendorf(pair.b)}
    parents = [rule.pair(n) for n in pairs.parents(pair.n)]
    children = [rule.pair(n) for n in pairs.children(pair.n)]
    return ExplainedPair(pair.n, pair.a, pair.b, digits, parents, children)
