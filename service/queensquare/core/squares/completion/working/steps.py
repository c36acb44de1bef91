"""The steps of the working, from the question to the answer or to a clash.

At each step the simplest rule that applies is used. The rules never look at the answer. Only
when none applies is a cell copied from it, and that step is called `search`. The
cells that are left when time runs out are copied in the same way.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from queensquare.core.cancellation import abandoned_at, checkpoint
from queensquare.core.squares.completion import why_impossible
from queensquare.core.squares.completion.working import products, rules
from queensquare.core.squares.completion.working.elimination import Elimination
from queensquare.core.squares.completion.working.state import SUM, Deduction, Rule, Working
from queensquare.core.squares.question import Filling, Question
from queensquare.core.squares.question.wording import capitalised
from queensquare.core.squares.rational import Number, Scale

_MOST_STEPS_IN_A_REASON = 6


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


def of_solution(
    question: Question,
    filling: Filling,
    has_one_completion: Callable[[Question], bool],
    deadline: float,
) -> list[Step]:
    """The steps that lead to this filling. Together they fill every blank.

    `has_one_completion` is asked only of a 3×3, where a pupil could find that out by trying.
    """
    answer = dict(zip(question.blanks, filling, strict=True))
    working = Working(question, question.scale.reduced([*question.clues, *filling])[0])

    def copy_from_answer() -> Deduction | None:
        if not (lines := [blanks for blanks in working.blanks if blanks]):
            return None
        cell = min(lines, key=len)[0]
        known = tuple(None if v is None else int(v) for v in working.cells)
        if question.order == 3 and has_one_completion(replace(question, cells=known)):
            opening = "Try each unused number"
            is_endless = question.multiplies and not question.listed
            if is_endless and (divisors := products.divisors_to_try(working, cell)):
                cell, opening = divisors[0], f"{divisors[1]} Try each divisor of that"
            text = (
                f"{opening} in {question.place(cell)}, and work out the other cells. Only "
                f"{working.write(answer[cell])} fits: any other leads to a number that is taken or "
                "not allowed."
            )
            return Deduction("numbers", text, (), cell, answer[cell])
        value, place = working.write(answer[cell]), question.place(cell)
        text = f"No rule settles another cell. A search shows that {value} works in {place}."
        return Deduction("search", text, (), cell, answer[cell])

    found = _deductions(working, copy_from_answer, deadline)
    for cell, value in answer.items():
        if working.cells[cell] is None:
            working.cells[cell], place = value, question.place(cell)
            text = (
                f"Time ran out for the working. The search put {working.write(value)} in {place}."
            )
            found.append(Deduction("search", text, (), cell, value))
    return _steps(working, found)


def without_solution(question: Question, reason: str | None, deadline: float) -> list[Step]:
    """The steps that the rules force, up to the clash. `reason` is None if time ran out."""
    if at_once := next(why_impossible.in_the_numbers(question), None):
        return [Step(at_once, "numbers", None)]
    working = Working(question, question.scale)
    found = _deductions(working, lambda: None, deadline)
    if reason and not (found and found[-1].clash):
        rule: Rule = "equations" if question.kind.may_repeat else "numbers"
        found.append(
            Deduction(
                "search" if reason == why_impossible.by_search(question) else rule, reason, ()
            )
        )
    return _steps(working, found)


def clash(question: Question, deadline: float) -> str | None:
    """The clash that the working comes to, after only those steps that it rests on."""
    found = _deductions(Working(question, question.scale), lambda: None, deadline)
    if not found or not found[-1].clash:
        return None
    *before, last = found
    needed, texts = set(last.uses), [last.text]
    for step in reversed(before):
        if (SUM if step.cell is None else step.cell) in needed:
            needed.update(step.uses)
            texts.insert(0, step.text)
    if len(texts) <= _MOST_STEPS_IN_A_REASON:
        return " ".join(texts)
    ending = capitalised(last.text.removeprefix("But "))
    shortened = f"Fill in the cells that the working forces, as explain=true shows. {ending}"
    if question.multiplies:
        return shortened
    with abandoned_at(deadline):  # the clues alone may show it, in one step
        working = Working(question, question.scale)
        if sum_step := rules.magic_sum(working):
            working.apply(sum_step)
        if (at_once := Elimination().deduce(working)) and at_once.clash:
            return f"{sum_step.text} {at_once.text}" if sum_step else at_once.text
    return shortened


def _deductions(
    working: Working, last_resort: Callable[[], Deduction | None], deadline: float
) -> list[Deduction]:
    """Apply the simplest rule that fits, until none does, there is a clash, or time runs out."""
    for_sums: list[Callable[[Working], Deduction | None]] = [
        rules.wrong_line,
        rules.wrong_three_by_three,
        rules.magic_sum,
        rules.crossing_lines,
        rules.last_blank,
        rules.centre,
        rules.corner,
        Elimination().deduce,
        rules.only_number,
    ]
    simplest_first = list(products.RULES if working.question.multiplies else for_sums)
    simplest_first.append(lambda _: last_resort())
    found = []
    with abandoned_at(deadline):
        while deduction := next(filter(None, (rule(working) for rule in simplest_first)), None):
            found.append(working.apply(deduction))
            if found[-1].clash:
                break
            checkpoint()
    return found


def _steps(working: Working, deductions: list[Deduction]) -> list[Step]:
    """Write the deductions as steps. Fills and clues are all decimals, or all fractions."""
    question = working.question
    cells = enumerate(working.cells)
    true = {cell: Fraction(v, question.scale.denominator) for cell, v in cells if v is not None}
    scale = replace(Scale.of(true.values()), wrote_fractions=question.scale.wrote_fractions)

    def fill(cell: int) -> Fill:
        return Fill(*divmod(cell, question.order), scale.number(scale.numerator(true[cell])))

    return [Step(d.text, d.rule, None if d.cell is None else fill(d.cell)) for d in deductions]
