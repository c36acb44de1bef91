"""The pupil's sheet of paper: what is known so far."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from queensquare.core.squares.completion import why_impossible
from queensquare.core.squares.question import Line, Task
from queensquare.core.squares.rational import Scale, as_text

Rule = Literal["sum", "line", "centre", "corner", "equations", "numbers", "search"]
# A numerator over the task's denominator. It is a fraction only on the way to a clash.
Value = int | Fraction


@dataclass(frozen=True)
class Deduction:
    """A value for a cell; with no cell, for the magic constant; or with no value, a clash."""

    rule: Rule
    text: str
    cell: int | None = None
    value: Value | None = None

    @property
    def clash(self) -> bool:
        return self.value is None


class Working:
    def __init__(self, task: Task, notation: Scale) -> None:
        self.task, self.notation = task, notation
        self.cells: list[Value | None] = list(task.cells)
        self.constant: Value | None = None
        # For each of the task's lines, its blanks and the sum of its other cells.
        self.blanks = [list(dict.fromkeys(task.split(line)[0])) for line in task.lines]
        self.totals: list[Value] = [task.split(line)[1] for line in task.lines]

    def apply(self, found: Deduction) -> Deduction:
        """Write it down. If its number may not be used, it turns into a clash."""
        if found.value is None:
            return found
        value = found.value.numerator if found.value.denominator == 1 else found.value
        if found.cell is None:
            self.constant = value
        elif fault := why_impossible.fault(self.task, value) or self._taken(value):
            return Deduction(found.rule, f"{found.text} But {self.write(value)} is {fault}.")
        else:
            self.cells[found.cell] = value
            for index, line in enumerate(self.task.lines):
                if found.cell in self.blanks[index]:
                    self.blanks[index].remove(found.cell)
                    self.totals[index] += value * line.cells.count(found.cell)
        return found

    def _taken(self, value: Value) -> str | None:
        if self.task.numbers in ("any", "fractions"):
            return None
        copies = self.task.pool.count(value) or 1
        return "already used" if self.cells.count(value) >= copies else None

    def target(self, line: Line) -> Value:
        """What the line must add up to, once the constant is known."""
        assert self.constant is not None
        if len(line.cells) == self.task.order:
            return self.constant
        share, rest = divmod(self.constant * len(line.cells), self.task.order)
        return share + Fraction(rest, self.task.order) if rest else share

    def known(self, cells: Iterable[int]) -> list[Value]:
        return [value for cell in cells if (value := self.cells[cell]) is not None]

    def write(self, value: Value) -> str:
        true = Fraction(value, self.task.scale.denominator)
        in_fractions = self.notation.decimal_places is None
        return as_text(Scale(true.denominator, in_fractions).number(true.numerator))

    def term(self, value: Value) -> str:
        """As it is written after a sign."""
        return f"({self.write(value)})" if value < 0 else self.write(value)

    def joined(self, sign: str, values: list[Value]) -> str:
        """Such as 15 − 9 − (-2)."""
        return f" {sign} ".join([self.write(values[0]), *map(self.term, values[1:])])
