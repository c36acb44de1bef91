"""A question about a square: its order, its clues, its numbers, and what its lines must do.

`complete` answers a question, and `verify` marks an answer to one. Cells are numbered from 0 in
reading order.

from_arguments   makes a question from a caller's arguments
kinds            the table of the kinds of numbers
contradictions   where one part of a question rules out another
faults           where an answer falls short, whether a pupil or the solver gave it
product_faults   the same, for the lines of a product square
wording          names cells and lines in sentences
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from math import prod
from typing import Literal

import numpy as np

from queensquare.core.squares.factors import whole_root
from queensquare.core.squares.grid import Grid
from queensquare.core.squares.question.kinds import KINDS, Kind, Numbers
from queensquare.core.squares.question.wording import broken_diagonal, line_name, place
from queensquare.core.squares.rational import WHOLE, Scale, as_text

__all__ = ["OPERATIONS", "REQUIREMENTS", "Filling", "Line", "Numbers", "Operation", "Question"]

REQUIREMENTS = ("pandiagonal", "associative", "gnomon")
SMALLEST_ORDER = 3  # of an answer, unless a smaller one is asked for
Operation = Literal["sum", "product"]
OPERATIONS: tuple[Operation, ...] = ("sum", "product")
Filling = tuple[int, ...]  # an answer: a value for each blank, in reading order


@dataclass(frozen=True)
class Line:
    """Cells that must add up to the magic constant. An opposite pair adds up to 2/n of it."""

    name: str
    cells: list[int]
    requirement: str | None = None  # the one that adds it to the rows, columns and diagonals


@dataclass(frozen=True)
class Question:
    """What is asked. Every number here is whole: a numerator over `scale.denominator`."""

    order: int  # 0 if any order will do
    cells: tuple[int | None, ...]  # None for a blank. Empty if no grid was set
    require: frozenset[str] = frozenset()
    numbers: Numbers | None = "normal"  # None if the caller named none
    asked_sum: int | None = None
    # "Given" numbers are listed, all n² of them and sorted, or else have a start and a step.
    # A pool is listed in the same way, and may be longer.
    given: tuple[int, ...] = ()
    start_and_step: tuple[int, ...] = ()
    scale: Scale = WHOLE
    multiplies: bool = False  # whether the lines have one product, in place of one sum
    asked_product: int | None = None  # a true value, not a numerator

    @cached_property
    def kind(self) -> Kind:
        return KINDS[self.numbers].for_products() if self.multiplies else KINDS[self.numbers]

    @property
    def numbers_parameter(self) -> str:
        """The parameter that said which numbers to use, for a refusal to name."""
        if self.numbers == "given":
            return "values" if self.given else "start"
        return "pool" if self.numbers == "pool" else "numbers"

    @cached_property
    def blanks(self) -> list[int]:
        return [cell for cell, value in enumerate(self.cells) if value is None]

    @cached_property
    def clues(self) -> list[int]:
        return [value for value in self.cells if value is not None]

    @cached_property
    def lines(self) -> list[Line]:
        return list(_lines(self.order, self.require))

    @cached_property
    def fixed_numbers(self) -> tuple[int, ...]:
        """All n² numbers of the square, sorted, or nothing if the solver may choose them."""
        return tuple(self.kind.every(self))

    @property
    def listed(self) -> tuple[int, ...]:
        """The fixed numbers or the pool. It is empty if the numbers have no end."""
        return self.fixed_numbers or self.given

    @property
    def total(self) -> int | None:
        """What all the cells add up to, if the numbers settle that."""
        if self.multiplies or not (every := self.kind.every(self)):
            return None
        if isinstance(every, range):  # which may be too long to add up
            return (every[0] + every[-1]) * self.order**2 // 2
        return sum(every)

    @cached_property
    def constant(self) -> int | None:
        """The magic constant, if the question states it or its numbers do."""
        return self.asked_sum if (total := self.total) is None else total // self.order

    @cached_property
    def product(self) -> int | None:
        """What every line multiplies to, if a product question states it or its numbers do."""
        if not self.fixed_numbers:
            return self.asked_product
        return whole_root(prod(k // self.scale.denominator for k in self.fixed_numbers), self.order)

    def why_not_allowed(self, value: int | Fraction) -> str | None:
        """Why no cell may hold this value, whatever the others hold. It follows "is"."""
        for ban in self.kind.bans:
            if ban.applies(self, value):
                return ban.why.format(size=self.order**2, run=self._run)
        return None

    @cached_property
    def _run(self) -> str:
        """The numbers that a start and a step give, in words to end a sentence with."""
        if not self.start_and_step:
            return ""
        start, step = self.start_and_step
        first, last = map(self.written, (start, start + step * (self.order**2 - 1)))
        steps = "" if step == self.scale.denominator else f" in steps of {self.written(abs(step))}"
        return f", {first} to {last}{steps}"

    def is_too_often(self, value: int | Fraction, times: int) -> bool:
        """Whether a square may not hold an allowed value so many times."""
        return times > 1 and not self.kind.may_repeat and times > self.copies[value]

    @cached_property
    def copies(self) -> Counter[int | Fraction]:
        """How often each number is listed."""
        return Counter(self.given)

    @cached_property
    def unused(self) -> list[int]:
        """The numbers that are not clues, sorted.

        They are all of the fixed numbers or of the pool. For other kinds they are the smallest
        choices, one for each blank.
        """
        taken = Counter(self.clues)
        if self.listed:
            return sorted((Counter(self.listed) - taken).elements())
        choices = (k for k in self.kind.choices(self, 1) if k not in taken)
        return list(islice(choices, len(self.blanks)))

    def with_cell(self, cell: int, value: int | None) -> "Question":
        return replace(self, cells=(*self.cells[:cell], value, *self.cells[cell + 1 :]))

    def refined(self, factor: int) -> "Question":
        """The same question over a denominator that is `factor` times as large."""
        return replace(
            self,
            cells=tuple(value and value * factor for value in self.cells),
            asked_sum=self.asked_sum and self.asked_sum * factor,
            given=tuple(value * factor for value in self.given),
            start_and_step=tuple(value * factor for value in self.start_and_step),
            scale=replace(self.scale, denominator=self.scale.denominator * factor),
        )

    def written(self, value: int) -> str:
        """A numerator as its true value, in the notation of the question."""
        return as_text(self.scale.number(value))

    def place(self, cell: int) -> str:
        """The cell in words, such as "the first cell of the third row"."""
        return place(self.order, cell)

    def blanks_and_sum(self, line: Line) -> tuple[list[int], int]:
        """The line's blank cells, and the sum of its clues."""
        blanks = [cell for cell in line.cells if self.cells[cell] is None]
        return blanks, sum(self.cells[cell] or 0 for cell in line.cells)

    def equations(self, constant: int) -> tuple[Grid, Grid]:
        """The line sums as `counts @ filling == needs`.

        `counts` says how often each line holds each blank, and `needs` what each line's blanks
        must add up to.
        """
        counts = np.zeros((len(self.lines), len(self.cells)), dtype=np.int64)
        needs = []
        for row, line in zip(counts, self.lines, strict=True):
            blanks, given = self.blanks_and_sum(line)
            np.add.at(row, blanks, 1)
            needs.append(constant * len(line.cells) // self.order - given)
        return counts[:, self.blanks], np.array(needs)

    def filled(self, filling: Filling) -> list[list[int]]:
        """The rows of the square, with the filling in its blanks."""
        values, n = iter(filling), self.order
        cells = [next(values) if value is None else value for value in self.cells]
        return [cells[start : start + n] for start in range(0, n * n, n)]


def _lines(n: int, require: frozenset[str]) -> Iterator[Line]:
    index = range(n)
    straight = [
        *([r * n + c for c in index] for r in index),
        *([r * n + c for r in index] for c in index),
        [r * n + r for r in index],
        [r * n + n - 1 - r for r in index],
    ]
    yield from (Line(line_name(n, k), cells) for k, cells in enumerate(straight))
    if "gnomon" in require:
        for name, top in (
            ("top left", 0),
            ("top right", 2),
            ("bottom left", 8),
            ("bottom right", 10),
        ):
            yield Line(f"the {name} quadrant", [top, top + 1, top + 4, top + 5], "gnomon")
    if "pandiagonal" in require:
        for k in range(1, n):
            for way, step, top in (("right", 1, k), ("left", -1, k - 1)):
                name = broken_diagonal(n, way, top)
                yield Line(name, [r * n + (top + step * r) % n for r in index], "pandiagonal")
    if "associative" in require:
        for cell in range((n * n + 1) // 2):
            name = f"the pair of {place(n, cell)} and its opposite"
            yield Line(name, [cell, n * n - 1 - cell], "associative")
