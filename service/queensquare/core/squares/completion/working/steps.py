"""The working: how a pupil would get from the question to the answer, or to a clash.

At each step the simplest rule that applies is used. The rules never look at the answer. Only
when none applies is a cell copied from it, and that step is called `search`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.completion import why_impossible
from queensquare.core.squares.completion.working import rules
from queensquare.core.squares.completion.working.elimination import Elimination
from queensquare.core.squares.completion.working.state import Deduction, Rule, Working
from queensquare.core.squares.question import Filling, Task
from queensquare.core.squares.rational import Number, Scale


@dataclass(frozen=True)
class Fill:
    row: int
    col: int
    value: Number


@dataclass(frozen=True)
class Step:
    text: str
    rule: Rule
    fill: Fill | None


def of_solution(task: Task, filling: Filling, is_settled: Callable[[Task], bool]) -> list[Step]:
    """`is_settled` says whether a 3×3 has only one completion, which trying would then show."""
    answer = dict(zip(task.blanks, filling, strict=True))
    working = Working(task, task.scale.reduced([*task.clues, *filling])[0])

    def choose() -> Deduction | None:
        if not (lines := [blanks for blanks in working.blanks if blanks]):
            return None
        cell = min(lines, key=len)[0]
        value, place = working.write(answer[cell]), task.place(cell)
        known = tuple(None if v is None else int(v) for v in working.cells)
        if task.order == 3 and is_settled(replace(task, cells=known)):
            text = (
                f"Try each unused number in {place}, and work out the other cells. Only {value} "
                "fits: any other leads to a number that is taken or not allowed."
            )
            return Deduction("numbers", text, cell, answer[cell])
        text = f"No rule settles another cell. A search shows that {value} works in {place}."
        return Deduction("search", text, cell, answer[cell])

    return _steps(working, list(_deductions(working, choose)))


def without_solution(task: Task, reason: str | None) -> list[Step]:
    """What the rules force, up to the clash. `reason` is None if none is proved."""
    if at_once := next(why_impossible.in_the_numbers(task), None):
        return [Step(at_once, "numbers", None)]
    working = Working(task, task.scale)
    found = list(_deductions(working, lambda: None))
    if reason and not (found and found[-1].clash):
        rule: Rule = "equations" if task.numbers in ("any", "fractions") else "numbers"
        found.append(
            Deduction("search" if reason == why_impossible.by_search(task) else rule, reason)
        )
    return _steps(working, found)


def _deductions(working: Working, choose: Callable[[], Deduction | None]) -> Iterator[Deduction]:
    simplest_first = (
        *(rules.wrong_line, rules.magic_sum, rules.last_blank, rules.centre, rules.corner),
        *(Elimination().deduce, rules.only_number, lambda _: choose()),
    )
    while found := next(filter(None, (rule(working) for rule in simplest_first)), None):
        checkpoint()
        yield (found := working.apply(found))
        if found.clash:
            return


def _steps(working: Working, deductions: list[Deduction]) -> list[Step]:
    """The fills share one notation with the clues, as the cells of a square do."""
    task = working.task
    cells = enumerate(working.cells)
    true = {cell: Fraction(v, task.scale.denominator) for cell, v in cells if v is not None}
    scale = replace(Scale.of(true.values()), wrote_fractions=task.scale.wrote_fractions)

    def fill(cell: int) -> Fill:
        return Fill(*divmod(cell, task.order), scale.number(scale.numerator(true[cell])))

    return [Step(d.text, d.rule, None if d.cell is None else fill(d.cell)) for d in deductions]
