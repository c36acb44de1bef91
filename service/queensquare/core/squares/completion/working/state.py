"""What is known so far in the working, and how its numbers are written."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from queensquare.core.squares.question import Line, Question
from queensquare.core.squares.rational import Scale, as_text

Rule = Literal["sum", "product", "line", "centre", "corner", "equations", "numbers", "search"]
# A numerator over the question's denominator. It is a fraction only on the way to a clash.
Value = int | Fraction
SUM = -1  # stands for the magic constant, among the cells


@dataclass(frozen=True)
class Deduction:
    """What a rule found: a cell's value, the magic constant (`cell` is None) or a clash."""

    rule: Rule
    text: str
    uses: Sequence[int]  # the cells that it reads, and SUM if it needs the constant
    cell: int | None = None
    value: Value | None = None

    @property
    def clash(self) -> bool:
        return self.value is None


class Working:
    """The square as the pupil has filled it so far."""

    def __init__(self, question: Question, notation: Scale) -> None:
        self.question, self.notation = question, notation
        self.cells: list[Value | None] = list(question.cells)
        self.constant: Value | None = None
        # For each of the question's lines, its blanks and the sum of its other cells.
        self.blanks = [
            list(dict.fromkeys(question.blanks_and_sum(line)[0])) for line in question.lines
        ]
        self.totals: list[Value] = [question.blanks_and_sum(line)[1] for line in question.lines]

    def apply(self, found: Deduction) -> Deduction:
        """Record a deduction and return it, or return a clash if its number may not be used."""
        if found.value is None:
            return found
        value = found.value.numerator if found.value.denominator == 1 else found.value
        if (cell := found.cell) is None:
            self.constant = value
        elif why := self.question.why_not_allowed(value):
            return self._refused(found, f"{self.write(value)} is {why}")
        elif self.question.is_too_often(value, self.cells.count(value) + 1):
            found = replace(found, uses=[*found.uses, self.cells.index(value)])
            return self._refused(found, f"{self.write(value)} is already used")
        else:
            self.cells[cell] = value
            for index, line in enumerate(self.question.lines):
                if cell in self.blanks[index]:
                    self.blanks[index].remove(cell)
                    self.totals[index] += value * line.cells.count(cell)
        return found

    def _refused(self, found: Deduction, why: str) -> Deduction:
        return Deduction(found.rule, f"{found.text} But {why}.", found.uses)

    def target(self, line: Line) -> Value:
        """What the line must add up to, once the constant is known."""
        assert self.constant is not None
        if len(line.cells) == self.question.order:
            return self.constant
        share, rest = divmod(self.constant * len(line.cells), self.question.order)
        return share + Fraction(rest, self.question.order) if rest else share

    def known(self, cells: Iterable[int]) -> list[Value]:
        return [value for cell in cells if (value := self.cells[cell]) is not None]

    def write(self, value: Value) -> str:
        true = Fraction(value, self.question.scale.denominator)
        in_fractions = self.notation.decimal_places is None or self.question.multiplies
        return as_text(Scale(true.denominator, in_fractions).number(true.numerator))

    def term(self, value: Value) -> str:
        """The value as it is written after + or −: in brackets if it is negative."""
        return f"({self.write(value)})" if value < 0 else self.write(value)

    def added(self, cells: Iterable[int]) -> str:
        """The known cells added up, such as 3 + 7 = 10."""
        known = self.known(cells)
        total = self.write(sum(known))
        return f"{self.joined('+', known)} = {total}" if len(known) > 1 else total

    def joined(self, sign: str, values: list[Value]) -> str:
        """Such as 15 − 9 − (-2)."""
        return f" {sign} ".join([self.write(values[0]), *map(self.term, values[1:])])
