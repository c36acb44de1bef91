"""Everything that can be said of a square, and whether it answers the question that was set."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf
from typing import Any

from queensquare.core import arguments
from queensquare.core.cancellation import checkpointed
from queensquare.core.squares import diagnosis, order4, properties
from queensquare.core.squares.asking import ask
from queensquare.core.squares.conversion import Square, as_scaled
from queensquare.core.squares.diagnosis import Change, Violation
from queensquare.core.squares.properties import CLASSIFICATIONS, Classification, Sums
from queensquare.core.squares.question import Numbers, Operation, Question
from queensquare.core.squares.question.faults import Fault, faults_of
from queensquare.core.squares.question.from_arguments import Clues
from queensquare.core.squares.rational import Number, Scale
from queensquare.core.squares.stack import chosen, flagged, stacked
from queensquare.core.squares.survey import Survey
from queensquare.core.squares.traits import traits_of


@dataclass(frozen=True)
class Progression:
    """The sorted cells are start, start + step, and so on."""

    start: Number
    step: Number


_progression = lru_cache(maxsize=64)(Progression)  # a batch has few different ones


@dataclass  # not frozen, which would double the time for a batch
class Verdict:
    """What `verify` returns. It is true if the square is correct."""

    correct: bool
    faults: list[Fault]
    order: int
    classification: Classification
    magic_constant: Number | None
    magic: bool
    semi_magic: bool
    normal: bool
    distinct: bool
    pandiagonal: bool
    associative: bool
    most_perfect: bool
    bordered: bool
    multimagic_degree: int | None
    violations: list[Violation]
    violation_count: int
    duplicates: list[Number]
    missing: list[int] | None
    fix: list[Change] | None
    order4: order4.Identity | None
    sums: Sums[Number]
    progression: Progression | None
    traits: list[str] | None

    def __bool__(self) -> bool:
        return self.correct


def verify(
    square: Square,
    *,
    order: int | None = None,
    clues: Clues | None = None,
    numbers: Numbers | None = None,
    magic_constant: Number | None = None,
    require: str | Iterable[str] = (),
    start: Number | None = None,
    step: Number | None = None,
    values: Iterable[Number] | None = None,
    pool: Iterable[Number] | None = None,
    operation: Operation | None = None,
    product: int | None = None,
    multimagic: bool = True,
    traits: bool = True,
) -> Verdict:
    """Mark a square against a question, and say what else it is and where it goes wrong.

    With no question, a square is correct if it is magic, at least 3×3, and repeats no number.

    Args:
        square: rows of exact numbers (int, Fraction or Decimal), a NumPy array of integers, or a
            `MagicSquare`.
        order: the number of rows that it must have.
        clues: the puzzle that it must keep, in rows or in one flat list, with None for a blank.
        numbers, magic_constant, require, start, step, values, pool, operation, product: as for
            `complete`. A product changes `correct` and `faults`; the rest stays about sums.
        multimagic: False skips the test of powers, and leaves `multimagic_degree` as None.
        traits: False skips the named kinds, such as "prime", and leaves `traits` as None.

    Returns:
        A `Verdict`, which is true if the square is `correct`. If not, `faults` tells a pupil why.
        If the square is not magic, `violations` lists the wrong lines, and `fix` the one changed
        cell or two exchanged cells that would mend it, if there are any.

    Raises:
        Refusal: if the grid is not a square of exact numbers, or an argument is invalid or
            contradicts another.

    >>> verdict = verify([[8, 1, 6], [3, 5, 7], [4, 9, 3]])
    >>> verdict.classification, verdict.fix
    ('not_magic', [Change(row=2, col=2, old=3, new=2)])
    >>> verify([[8, 1, 6], [3, 5, 7], [4, 9, 2]], magic_constant=18).faults[0].text
    'Every line adds up to 15, but the sum must be 18.'
    """
    question = ask(
        order=order,
        clues=clues,
        numbers=numbers,
        magic_constant=magic_constant,
        require=require,
        start=start,
        step=step,
        values=values,
        pool=pool,
        operation=operation,
        product=product,
    )
    return verify_all(
        [square],
        question,
        multimagic_up_to=inf if arguments.flag(multimagic, "multimagic") else 0,
        traits_up_to=inf if arguments.flag(traits, "traits") else 0,
    )[0]


def verify_all(
    squares: Iterable[Square],
    question: Question,
    *,
    multimagic_up_to: float = inf,
    traits_up_to: float = inf,
) -> list[Verdict]:
    """The verdict on each square, as `verify` gives it, but many times as fast.

    The question comes from `ask`. Above the two orders, `multimagic_degree` and `traits` are None.
    """
    verdicts: dict[int, Verdict] = {}
    for places, cells, scale in stacked(map(as_scaled, checkpointed(squares))):
        survey, n = Survey(cells, scale), len(cells)
        found = _verdicts(survey, question, n <= multimagic_up_to, n <= traits_up_to)
        verdicts.update(zip(places, found, strict=True))
    return [verdicts[place] for place in range(len(verdicts))]


def _verdicts(survey: Survey, question: Question, powers: bool, traits: bool) -> Iterator[Verdict]:
    cells, n, nothing = survey.cells, survey.order, [None] * len(survey.totals)
    faults = faults_of(question, survey)
    magic, semi_magic, normal, pandiagonal, associative, most_perfect, bordered = (
        flags.tolist()
        for flags in (
            survey.magic,
            survey.semi_magic,
            survey.normal,
            properties.is_pandiagonal(cells, survey.magic),
            properties.is_associative(cells, survey.magic),
            properties.is_most_perfect(cells, survey.magic),
            properties.is_bordered(cells, survey.magic),
        )
    )
    degrees = properties.multimagic_degrees(cells, survey.magic) if powers else nothing
    named_kinds, identities = traits_of(survey) if traits else nothing, _identities(survey)
    for k, (totals, census) in enumerate(zip(survey.totals, survey.censuses, strict=True)):
        expected = survey.expected[k]
        duplicates: list[Any] = census.duplicates  # all numbers are numerators until `_divide`
        sums: list[Any] = totals
        # The fields are given by place, which takes a third of the time that names would.
        verdict = Verdict(
            not faults[k],
            faults[k],
            n,
            CLASSIFICATIONS[semi_magic[k] + magic[k] + pandiagonal[k]],
            totals[0] if semi_magic[k] else None,
            magic[k],
            semi_magic[k],
            normal[k],
            not census.duplicates,
            pandiagonal[k],
            associative[k],
            most_perfect[k],
            bordered[k],
            degrees[k],
            [] if magic[k] else diagnosis.violations(totals, expected),
            len(totals) - totals.count(expected),
            duplicates,
            census.missing if survey.whole else None,
            None if magic[k] else diagnosis.find_fix(cells, k, totals),
            identities.get(k),
            properties.as_sums(sums),
            None if census.step is None else _progression(census.smallest, census.step),
            named_kinds[k],
        )
        if not survey.whole:
            _divide(verdict, survey.scale)
        yield verdict


def _identities(survey: Survey) -> dict[int, order4.Identity]:
    if survey.order != 4 or not (squares := flagged(flags := survey.normal & survey.semi_magic)):
        return {}
    found = order4.identify(chosen(survey.cells, flags), survey.magic[flags].tolist())
    return dict(zip(squares, found, strict=True))


def _divide(verdict: Verdict, scale: Scale) -> None:
    """Turn each numerator in the verdict into the number that it stands for."""

    def divided(result: Any, *fields: str) -> Any:
        return replace(result, **{name: scale.number(getattr(result, name)) for name in fields})

    if verdict.magic_constant is not None:
        verdict.magic_constant = scale.number(int(verdict.magic_constant))
    verdict.progression = verdict.progression and divided(verdict.progression, "start", "step")
    verdict.violations = [divided(each, "sum", "expected") for each in verdict.violations]
    verdict.fix = verdict.fix and [divided(each, "old", "new") for each in verdict.fix]
    verdict.duplicates = [scale.number(int(value)) for value in verdict.duplicates]
    verdict.sums = properties.as_sums([scale.number(int(v)) for v in verdict.sums.of_lines])
