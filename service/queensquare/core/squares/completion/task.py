"""A partial square as equations over its blanks. Cells are numbered in reading order."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from queensquare.core.squares.grid import Grid

REQUIREMENTS = ("pandiagonal", "associative")
Numbers = Literal["normal", "distinct", "any"]
Filling = tuple[int, ...]  # a value for each blank
Progress = tuple[list[Filling], bool]  # what a search found, and whether there is nothing else


@dataclass(frozen=True)
class Line:
    """Cells that sum to the magic constant, or for an opposite pair to 2/n of it."""

    name: str
    cells: list[int]


@dataclass(frozen=True)
class Task:
    order: int
    cells: tuple[int | None, ...]
    require: frozenset[str] = frozenset()

    @cached_property
    def blanks(self) -> list[int]:
        return [cell for cell, value in enumerate(self.cells) if value is None]

    @cached_property
    def clues(self) -> list[int]:
        return [value for value in self.cells if value is not None]

    @cached_property
    def lines(self) -> list[Line]:
        return list(self._lines())

    def _lines(self) -> Iterator[Line]:
        n, index = self.order, range(self.order)
        yield from (Line(f"row {r}", [r * n + c for c in index]) for r in index)
        yield from (Line(f"column {c}", [r * n + c for r in index]) for c in index)
        yield Line("the diagonal", [r * n + r for r in index])
        yield Line("the anti-diagonal", [r * n + n - 1 - r for r in index])
        if "pandiagonal" in self.require:
            for k in range(1, n):
                for way, step, top in (("right", 1, k), ("left", -1, k - 1)):
                    name = f"the broken diagonal that runs down and {way} from column {top}"
                    yield Line(name, [r * n + (top + step * r) % n for r in index])
        if "associative" in self.require:
            for cell in range((n * n + 1) // 2):
                name = f"the cell at {self.place(cell)} with its opposite"
                yield Line(name, [cell, n * n - 1 - cell])

    @cached_property
    def unused(self) -> list[int]:
        """The numbers of 1..n² that are not clues."""
        return sorted(set(range(1, len(self.cells) + 1)).difference(self.clues))

    def with_cell(self, cell: int, value: int | None) -> "Task":
        return replace(self, cells=(*self.cells[:cell], value, *self.cells[cell + 1 :]))

    def place(self, cell: int) -> str:
        return f"row {cell // self.order}, column {cell % self.order}"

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
