"""What is known so far in the working, and how its numbers are written."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from queensquare.core.squares.completion import why_impossible
from queensquare.core.squares.question import Line, Question
from queensquare.core.squares.rational import Scale, as_text

Rule = Literal["sum", "line", "centre", "corner", "equations", "numbers", "search"]
# A numerator over the question's denominator. It is a fraction only on the way to a clash.
Value = int | Fraction


@dataclass(frozen=True)
class Deduction:
    """What a rule found: a cell's value, the magic constant (`cell` is None) or a clash."""

    rule: Rule
    text: str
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
        if found.cell is None:
            self.constant = value
        elif fault := why_impossible.why_not_allowed(self.question, value) or self._why_taken(
            value
        ):
            return Deduction(found.rule, f"{found.text} But {self.write(value)} is {fault}.")
        else:
            self.cells[found.cell] = value
            for index, line in enumerate(self.question.lines):
                if found.cell in self.blanks[index]:
                    self.blanks[index].remove(found.cell)
                    self.totals[index] += value * line.cells.count(found.cell)
        return found

    def _why_taken(self, value: Value) -> str | None:
        if self.question.numbers in ("any", "fractions"):
            return None
        copies = self.question.fixed_numbers.count(value) or 1
        return "already used" if self.cells.count(value) >= copies else None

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
        in_fractions = self.notation.decimal_places is None
        return as_text(Scale(true.denominator, in_fractions).number(true.numerator))

    def term(self, value: Value) -> str:
        """The value as it is written after + or −: in brackets if it is negative."""
        return f"({self.write(value)})" if value < 0 else self.write(value)

    def joined(self, sign: str, values: list[Value]) -> str:
        """Such as 15 − 9 − (-2)."""
        return f" {sign} ".join([self.write(values[0]), *map(self.term, values[1:])])
