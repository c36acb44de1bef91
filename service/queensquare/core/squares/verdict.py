"""Everything that can be said of one square."""

from dataclasses import dataclass

from queensquare.core.squares import diagnosis, order4, properties
from queensquare.core.squares.diagnosis import Change, Violation
from queensquare.core.squares.grid import Cells, as_grid, normal_constant
from queensquare.core.squares.properties import Classification, Sums


@dataclass(frozen=True)
class Verdict:
    order: int
    classification: Classification
    magic_constant: int | None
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
    duplicates: list[int]
    missing: list[int] | None
    fix: list[Change] | None
    order4: order4.Identity | None
    sums: Sums


def verify(square: Cells, *, multimagic: bool = True) -> Verdict:
    """Judge a square of any integers. Without `multimagic`, that degree is left as None.

    >>> verdict = verify([[8, 1, 6], [3, 5, 7], [4, 9, 3]])
    >>> verdict.classification, verdict.fix
    ('not_magic', [Change(row=2, col=2, old=3, new=2)])
    """
    grid = as_grid(square)
    n, sums, census = len(grid), properties.line_sums(grid), diagnosis.take_census(grid)
    magic, semi_magic = sums.magic, sums.constant is not None
    classification = properties.classify(grid, sums)
    expected = normal_constant(n) if census.normal else diagnosis.commonest_sum(sums)
    violations = diagnosis.violations(sums, expected)
    degree = None
    if multimagic:
        degree = properties.multimagic_degree(grid) if magic else 0
    return Verdict(
        order=n,
        classification=classification,
        magic_constant=sums.constant,
        magic=magic,
        semi_magic=semi_magic,
        normal=census.normal,
        distinct=not census.duplicates,
        pandiagonal=classification == "pandiagonal",
        associative=magic and properties.is_associative(grid),
        most_perfect=magic and properties.is_most_perfect(grid),
        bordered=magic and properties.is_bordered(grid),
        multimagic_degree=degree,
        violations=violations[: diagnosis.LISTED],
        violation_count=len(violations),
        duplicates=census.duplicates,
        missing=census.missing,
        fix=None if magic else diagnosis.find_fix(grid, sums),
        order4=order4.identify(grid, magic) if n == 4 and census.normal and semi_magic else None,
        sums=sums,
    )
