"""A partial square as equations over its blanks. Cells are numbered in reading order."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice
from typing import Literal

import numpy as np

from queensquare.core.squares.grid import Grid
from queensquare.core.squares.question.wording import ordinal, place
from queensquare.core.squares.rational import WHOLE, Scale

REQUIREMENTS = ("pandiagonal", "associative", "gnomon")
Numbers = Literal["normal", "distinct", "any", "fractions", "given"]
Filling = tuple[int, ...]  # a value for each blank


@dataclass(frozen=True)
class Line:
    """Cells that sum to the magic constant, or for an opposite pair to 2/n of it."""

    name: str
    cells: list[int]


@dataclass(frozen=True)
class Task:
    """Every number here is whole: a numerator over the scale's denominator."""

    order: int
    cells: tuple[int | None, ...]
    require: frozenset[str] = frozenset()
    numbers: Numbers = "normal"
    asked_sum: int | None = None
    given: tuple[int, ...] = ()  # for "given" numbers: all n² of them, sorted
    scale: Scale = WHOLE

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
    def pool(self) -> tuple[int, ...]:
        """The numbers that the whole square holds, sorted. Empty if they are not laid down."""
        return tuple(range(1, len(self.cells) + 1)) if self.numbers == "normal" else self.given

    @cached_property
    def constant(self) -> int | None:
        """The magic constant, if the question states it or its numbers do."""
        return sum(self.pool) // self.order if self.pool else self.asked_sum

    @cached_property
    def unused(self) -> list[int]:
        """A number for each blank, sorted: the rest of the pool, or else the least positive
        numbers that are not clues."""
        taken = Counter(self.clues)
        if self.pool:
            return sorted((Counter(self.pool) - taken).elements())
        return list(islice((k for k in count(1) if k not in taken), len(self.blanks)))

    def with_cell(self, cell: int, value: int | None) -> "Task":
        return replace(self, cells=(*self.cells[:cell], value, *self.cells[cell + 1 :]))

    def times(self, factor: int) -> "Task":
        """The same question over a denominator that is `factor` times as large."""
        return replace(
            self,
            cells=tuple(value and value * factor for value in self.cells),
            asked_sum=self.asked_sum and self.asked_sum * factor,
            given=tuple(value * factor for value in self.given),
            scale=replace(self.scale, denominator=self.scale.denominator * factor),
        )

    def place(self, cell: int) -> str:
        return place(self.order, cell)

    def split(self, line: Line) -> tuple[list[int], int]:
        """A line's blanks, and the sum of its clues."""
        blanks = [cell for cell in line.cells if self.cells[cell] is None]
        return blanks, sum(self.cells[cell] or 0 for cell in line.cells)

    def equations(self, constant: int) -> tuple[Grid, Grid]:
        """How often each line holds each blank, and what it needs from them."""
        counts = np.zeros((len(self.lines), len(self.cells)), dtype=np.int64)
        needs = []
        for row, line in zip(counts, self.lines, strict=True):
            blanks, given = self.split(line)
            np.add.at(row, blanks, 1)
            needs.append(constant * len(line.cells) // self.order - given)
        return counts[:, self.blanks], np.array(needs)

    def filled(self, filling: Filling) -> list[list[int]]:
        values, n = iter(filling), self.order
        cells = [next(values) if value is None else value for value in self.cells]
        return [cells[start : start + n] for start in range(0, n * n, n)]


def _lines(n: int, require: frozenset[str]) -> Iterator[Line]:
    index = range(n)
    yield from (Line(f"the {ordinal(r)} row", [r * n + c for c in index]) for r in index)
    yield from (Line(f"the {ordinal(c)} column", [r * n + c for r in index]) for c in index)
    yield Line("the diagonal from the top left", [r * n + r for r in index])
    yield Line("the diagonal from the top right", [r * n + n - 1 - r for r in index])
    if "gnomon" in require:
        for name, top in (
            ("top left", 0),
            ("top right", 2),
            ("bottom left", 8),
            ("bottom right", 10),
        ):
            yield Line(f"the {name} quadrant", [top, top + 1, top + 4, top + 5])
    if "pandiagonal" in require:
        for k in range(1, n):
            for way, step, top in (("right", 1, k), ("left", -1, k - 1)):
                name = f"the broken diagonal down to the {way} from {place(n, top)}"
                yield Line(name, [r * n + (top + step * r) % n for r in index])
    if "associative" in require:
        for cell in range((n * n + 1) // 2):
            yield Line(f"the pair of {place(n, cell)} and its opposite", [cell, n * n - 1 - cell])
