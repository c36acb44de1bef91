"""Everything that can be said of one square."""

from dataclasses import dataclass
from itertools import islice

from queensquare.core import arguments
from queensquare.core.squares import diagnosis, order4, properties
from queensquare.core.squares.census import MOST_LISTED, Census, take_census
from queensquare.core.squares.conversion import Square, as_scaled
from queensquare.core.squares.diagnosis import Change, Violation
from queensquare.core.squares.grid import normal_constant
from queensquare.core.squares.properties import Classification, Sums
from queensquare.core.squares.rational import Number, Scale
from queensquare.core.squares.traits import SquareFacts, traits_of


@dataclass(frozen=True)
class Progression:
    """The sorted cells are start, start + step, and so on."""

    start: Number
    step: Number


@dataclass(frozen=True)
class Verdict:
    """What `verify` returns."""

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


def verify(square: Square, *, multimagic: bool = True, traits: bool = True) -> Verdict:
    """Say whether a square is magic, what else it is, and where it goes wrong.

    Args:
        square: rows of exact numbers (int, Fraction or Decimal), a NumPy array of integers, or a
            `MagicSquare`.
        multimagic: False skips the test of powers, and leaves `multimagic_degree` as None.
        traits: False skips the named kinds, such as "prime", and leaves `traits` as None.

    Returns:
        A `Verdict`. If the square is not magic, `violations` lists the wrong lines, and `fix` the
        one changed cell or two exchanged cells that would mend it, if there are any.

    Raises:
        Refusal: if the grid is not a square of exact numbers, or an option is not True or False.

    >>> verdict = verify([[8, 1, 6], [3, 5, 7], [4, 9, 3]])
    >>> verdict.classification, verdict.fix
    ('not_magic', [Change(row=2, col=2, old=3, new=2)])
    """
    multimagic, traits = arguments.flag(multimagic, "multimagic"), arguments.flag(traits, "traits")
    scaled = as_scaled(square)
    # Scaling all the cells keeps equal sums equal, so the tests can run on the numerators.
    grid, scale, whole = scaled.numerators, scaled.scale, scaled.scale.denominator == 1
    n, sums, census = len(grid), properties.line_sums(grid), take_census(grid)
    constant, magic, normal = sums.constant, sums.magic, whole and census.missing == []
    classification = properties.classify(grid, sums)
    expected = normal_constant(n) if normal else diagnosis.commonest_sum(sums)
    degree = None
    if multimagic:
        degree = properties.multimagic_degree(grid) if magic else 0
    return Verdict(
        order=n,
        classification=classification,
        magic_constant=None if constant is None else scale.number(constant),
        magic=magic,
        semi_magic=constant is not None,
        normal=normal,
        distinct=not census.duplicates,
        pandiagonal=classification == "pandiagonal",
        associative=magic and properties.is_associative(grid),
        most_perfect=magic and properties.is_most_perfect(grid),
        bordered=magic and properties.is_bordered(grid),
        multimagic_degree=degree,
        violations=list(islice(diagnosis.violations(sums, expected, scale), MOST_LISTED)),
        violation_count=2 * n + 2 - sums.of_lines.count(expected),
        duplicates=list(map(scale.number, census.duplicates)),
        missing=census.missing if whole else None,
        fix=None if magic else diagnosis.find_fix(grid, sums, scale),
        order4=order4.identify(grid, magic) if n == 4 and normal and constant else None,
        sums=_true_sums(sums, scale),
        progression=_progression(census, scale),
        traits=traits_of(SquareFacts(grid, sums, whole, normal)) if traits else None,
    )


def _true_sums(sums: Sums[int], scale: Scale) -> Sums[Number]:
    rows, columns = (list(map(scale.number, totals)) for totals in (sums.rows, sums.columns))
    return Sums(rows, columns, scale.number(sums.diagonal), scale.number(sums.anti_diagonal))


def _progression(census: Census, scale: Scale) -> Progression | None:
    if census.step is None:
        return None
    return Progression(scale.number(census.smallest), scale.number(census.step))
