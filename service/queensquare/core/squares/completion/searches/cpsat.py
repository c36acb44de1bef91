"""Exhaustive search with the CP-SAT solver of OR-Tools.

OR-Tools is slow to import and may not be installed, so `time_sharing` imports this on first use.
"""

from collections import Counter
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.completion.searches.progress import REPORT_SECONDS, Progress
from queensquare.core.squares.question import Filling, Question


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, blanks: list[cp_model.IntVar], limit: int) -> None:
        super().__init__()
        self.blanks, self.limit = blanks, limit
        self.found: list[Filling] = []

    def on_solution_callback(self) -> None:
        self.found.append(tuple(map(self.value, self.blanks)))
        if len(self.found) >= self.limit:
            self.stop_search()


def search(question: Question, constants: range, limit: int) -> Generator[Progress, None, None]:
    """Find up to `limit` fillings whose magic constant is among `constants`.

    The numbers are the question's fixed ones, or else any distinct positive ones. The solver runs
    in another thread until this generator is closed.
    """
    model, blanks = _model(question, constants)
    solver, collector = cp_model.CpSolver(), _Collector(blanks, limit)
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = limit > 1
    solver.parameters.catch_sigint_signal = False  # signals are the server's business
    with ThreadPoolExecutor(1) as thread:
        solving, reported = thread.submit(solver.solve, model, collector), 0
        try:
            while wait([solving], REPORT_SECONDS).not_done:
                found = collector.found[reported:]
                reported += len(found)
                yield found, False
        finally:
            while not solving.done():  # a solver ignores a stop that comes before it has begun
                solver.stop_search()
                wait([solving], REPORT_SECONDS)
    if (status := solving.result()) == cp_model.MODEL_INVALID:
        raise RuntimeError(model.validate())
    ended = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) and len(collector.found) < limit
    # If the question leaves the constant open, one outside `constants` might still work.
    yield collector.found[reported:], ended and question.constant is not None


def _model(question: Question, constants: range) -> tuple[cp_model.CpModel, list[cp_model.IntVar]]:
    model, copies = cp_model.CpModel(), Counter(question.unused)
    constant = model.new_int_var(constants[0], constants[-1], "")
    # Among positive numbers, no cell exceeds the sum of its line.
    domain = (
        cp_model.Domain.from_values(list(copies))
        if question.fixed_numbers
        else cp_model.Domain(1, constants[-1])
    )
    blanks = {cell: model.new_int_var_from_domain(domain, "") for cell in question.blanks}
    for line in question.lines:
        cells, given = question.blanks_and_sum(line)
        total = cp_model.LinearExpr.sum([blanks[cell] for cell in cells]) + given
        if len(line.cells) == question.order:
            model.add(total == constant)
        else:
            model.add(question.order * total == 2 * constant)
    if len(copies) == len(blanks):
        model.add_all_different(
            [*blanks.values(), *([] if question.fixed_numbers else question.clues)]
        )
    else:
        holds = {value: [model.new_bool_var("") for _ in blanks] for value in copies}
        for value, flags in holds.items():
            checkpoint()
            model.add(sum(flags) == copies[value])
        for blank, *flags in zip(blanks.values(), *holds.values(), strict=True):
            checkpoint()
            model.add_exactly_one(flags)
            model.add(blank == cp_model.LinearExpr.weighted_sum(flags, list(copies)))
    return model, list(blanks.values())
