"""The rule `equations`: add and take away lines until all blanks but one cancel out.

This is Gauss-Jordan elimination in integers. Each row remembers the lines that it is made of, so
that the text can name them.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import gcd

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.completion.lattice import LinearForm, add
from queensquare.core.squares.completion.working.state import SUM, Deduction, Value, Working
from queensquare.core.squares.question.wording import capitalised, listed

_MEAN = SUM  # the key of the average cell, which stands for the magic constant
# With both more lines and more blanks than these, elimination would take many seconds.
_MOST_LINES, _MOST_BLANKS = 130, 100
_MOST_LINES_TO_SHORTEN = 40  # shortening takes the cube of the lines
_MOST_TERMS = 16  # with more known cells than this, the text shows only their total


@dataclass
class _Row:
    """An equation that is a weighted sum of lines."""

    unknowns: LinearForm
    lines: LinearForm  # from a line's index to its weight
    pivot: int | None = None  # an unknown that no other row has
    checked: bool = False

    def combined(self, times: int, other: "_Row", other_times: int) -> "_Row":
        row = _Row({}, {}, self.pivot)
        for source, factor in (self, times), (other, other_times):
            add(row.unknowns, source.unknowns, factor)
            add(row.lines, source.lines, factor)
        common = gcd(*row.lines.values())
        for form in (row.unknowns, row.lines) if common > 1 else ():
            form.update({key: value // common for key, value in form.items()})
        return row


class Elimination:
    """The rule itself. It keeps its rows from step to step, since a step changes few of them."""

    def __init__(self) -> None:
        self.rows: list[_Row] = []
        self.unknowns: set[int] = set()

    def deduce(self, working: Working) -> Deduction | None:
        if len(working.question.lines) > _MOST_LINES and working.cells.count(None) > _MOST_BLANKS:
            return None
        self._catch_up(working)
        forced = [row for row in self.rows if len(row.unknowns) == 1]
        closed = [row for row in self.rows if not row.unknowns]
        # A row stays true once it is closed, so only new ones are checked.
        wrong = [row for row in closed if not row.checked and _excess(working, row)]
        for row in closed:
            row.checked = True
        if not (rows := wrong or forced):
            return None
        if len(self.rows) <= _MOST_LINES_TO_SHORTEN:
            rows = [_shortened(row, [each for each in closed if each not in wrong]) for row in rows]
        return _deduction(working, min(rows, key=_length))

    def _catch_up(self, working: Working) -> None:
        if not self.rows:
            self.unknowns = {_MEAN, *range(len(working.cells))}
            self.rows = [
                _Row(_terms(working, {i: 1}), {i: 1}) for i in range(len(working.question.lines))
            ]
        known = {
            k
            for k in self.unknowns
            if (working.constant if k == _MEAN else working.cells[k]) is not None
        }
        self.unknowns -= known
        for row in self.rows:
            for key in known & row.unknowns.keys():
                del row.unknowns[key]
        for index in range(len(self.rows)):
            if (row := self.rows[index]).unknowns and row.pivot not in row.unknowns:
                row.pivot = pivot = max(row.unknowns)  # the last cells are the last to be filled
                for i, other in enumerate(self.rows):
                    if i != index and pivot in other.unknowns:
                        checkpoint()
                        self.rows[i] = other.combined(
                            row.unknowns[pivot], row, -other.unknowns[pivot]
                        )


def _terms(working: Working, lines: LinearForm) -> LinearForm:
    """The weighted sum of these lines, minus what it must come to. So the result equals 0."""
    terms: LinearForm = {}
    for index, weight in lines.items():
        for cell in working.question.lines[index].cells:
            add(terms, {cell: 1, _MEAN: -1}, weight)
    return terms


def _excess(working: Working, row: _Row) -> Value:
    """What the row's known cells add up to, less its share of the constant if that is known."""
    cells = sum(weight * working.totals[index] for index, weight in row.lines.items())
    if working.constant is None:
        return cells
    return cells - sum(
        weight * working.target(working.question.lines[index])
        for index, weight in row.lines.items()
    )


def _length(row: _Row) -> tuple[int, int]:
    return len(row.lines), sum(map(abs, row.lines.values()))


def _shortened(row: _Row, closed: list[_Row]) -> _Row:
    """The same equation from fewer lines, found by adding rows that have no unknowns."""
    while True:
        checkpoint()
        others = (
            row.combined(other.lines[index], other, -row.lines[index])
            for other in closed
            for index in other.lines.keys() & row.lines.keys()
        )
        if (best := min([row, *others], key=_length)) is row:
            return row
        row = best


def _deduction(working: Working, row: _Row) -> Deduction:
    key = next(iter(row.unknowns), None)
    # Change all the signs if need be, so that x (or the sum) is positive in the text.
    lead = _terms(working, row.lines).get(_MEAN, 0) if key is None else row.unknowns[key]
    if lead > 0 if key in (None, _MEAN) else lead < 0:
        row = row.combined(-1, row, 0)
    terms = _terms(working, row.lines)
    uses = list(terms)
    sums = Fraction(-terms.pop(_MEAN, 0), working.question.order)
    recipe, left = _recipe(working, row), _sum_of(working, terms)
    if key == _MEAN:
        constant = _excess(working, row) / sums
        text = (
            f"{recipe} All the blanks cancel out, leaving {left} = {_times(sums, 'the sum')}. "
            f"So every line adds up to {working.write(constant)}."
        )
        return Deduction("sum", text, uses, value=constant)
    right = (
        _times(sums, working.term(working.constant))
        if sums and working.constant is not None
        else "0"
    )
    if key is None:
        text = f"{recipe} All the blanks cancel out, {_unequal(working, terms, sums, right)}"
        return Deduction("equations", text, uses)
    value = Fraction(-_excess(working, row), terms[key])
    text = (
        f"Call {working.question.place(key)} x. {recipe} The other blanks cancel out, leaving "
        f"{left} = {right}. So x is {working.write(value)}."
    )
    return Deduction("equations", text, uses, key, value)


def _unequal(working: Working, terms: LinearForm, sums: Fraction, right: str) -> str:
    """The two sides that should be equal, and what each comes to."""

    def value(side: LinearForm) -> Value:
        return sum(times * (working.cells[cell] or 0) for cell, times in side.items())

    totals: tuple[Value, Value]
    if sums and working.constant is not None:
        left, totals = _sum_of(working, terms), (value(terms), sums * working.constant)
    else:
        common = gcd(*terms.values())
        sides = [{c: k * s // common for c, k in terms.items() if k * s > 0} for s in (1, -1)]
        left, right = (_sum_of(working, side) for side in sides)
        totals = value(sides[0]), value(sides[1])
    first, second = map(working.write, totals)
    return f"so {left} should equal {right}. But they come to {first} and {second}."


def _recipe(working: Working, row: _Row) -> str:
    """The sentence that says which lines to add and which to subtract."""

    def named(sign: int) -> list[str]:
        weights = (
            (working.question.lines[i].name, sign * weight)
            for i, weight in sorted(row.lines.items())
        )
        return [_times(weight, name) for name, weight in weights if weight > 0]

    added, taken = named(1), named(-1)
    parts = [f"{'add' if len(added) > 1 else 'take'} {listed(added)}"] if added else []
    parts += [f"subtract {listed(taken)}"] if taken else []
    return capitalised(", and ".join(parts)) + "."


def _sum_of(working: Working, terms: LinearForm) -> str:
    """Such as x + 2 × 7 − 3."""
    known = [
        (times, v)
        for cell, times in sorted(terms.items())
        if (v := working.cells[cell]) is not None
    ]
    if len(known) > _MOST_TERMS:
        known = [(1, sum(times * value for times, value in known))]
    parts = [(times, "x") for cell, times in terms.items() if working.cells[cell] is None]
    parts += [
        (times, working.term(value)) for times, value in sorted(known, key=lambda t: t[0] < 0)
    ]
    text = "".join(f" {'+' if k > 0 else '−'} {_times(abs(k), part)}" for k, part in parts)
    return text[3:] if text.startswith(" +") else f"0{text}"


def _times(factor: Value, text: str) -> str:
    return text if factor == 1 else f"{factor} × {text}"
