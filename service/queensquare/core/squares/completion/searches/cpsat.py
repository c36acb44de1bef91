"""Complete search with OR-Tools CP-SAT. It may be absent, and is slow to import, so `time_sharing`
imports this on first use."""

from collections import Counter
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model

from queensquare.core.squares.completion.searches.progress import REPORT_SECONDS, Progress
from queensquare.core.squares.question import Filling, Task


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, blanks: list[cp_model.IntVar], limit: int) -> None:
        super().__init__()
        self.blanks, self.limit = blanks, limit
        self.found: list[Filling] = []

    def on_solution_callback(self) -> None:
        self.found.append(tuple(map(self.value, self.blanks)))
        if len(self.found) >= self.limit:
            self.stop_search()


def search(task: Task, constants: range, limit: int) -> Generator[Progress, None, None]:
    """Up to `limit` fillings with a constant among `constants`, from the task's pool or else from
    the distinct positive numbers. The solver runs in a thread until this generator is closed."""
    model, blanks = _model(task, constants)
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
            while not solving.done():  # a solver that has not yet begun would miss a single call
                solver.stop_search()
                wait([solving], REPORT_SECONDS)
    if (status := solving.result()) == cp_model.MODEL_INVALID:
        raise RuntimeError(model.validate())
    ended = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) and len(collector.found) < limit
    # A constant that is free may lie beyond those that were tried.
    yield collector.found[reported:], ended and task.constant is not None


def _model(task: Task, constants: range) -> tuple[cp_model.CpModel, list[cp_model.IntVar]]:
    model, copies = cp_model.CpModel(), Counter(task.unused)
    constant = model.new_int_var(constants[0], constants[-1], "")
    # Among positive numbers, no cell exceeds the sum of its line.
    domain = (
        cp_model.Domain.from_values(list(copies))
        if task.pool
        else cp_model.Domain(1, constants[-1])
    )
    blanks = {cell: model.new_int_var_from_domain(domain, "") for cell in task.blanks}
    for line in task.lines:
        cells, given = task.split(line)
        total = cp_model.LinearExpr.sum([blanks[cell] for cell in cells]) + given
        if len(line.cells) == task.order:
            model.add(total == constant)
        else:
            model.add(task.order * total == 2 * constant)
    if len(copies) == len(blanks):
        model.add_all_different([*blanks.values(), *([] if task.pool else task.clues)])
    else:
        holds = {value: [model.new_bool_var("") for _ in blanks] for value in copies}
        for value, flags in holds.items():
            model.add(sum(flags) == copies[value])
        for blank, *flags in zip(blanks.values(), *holds.values(), strict=True):
            model.add_exactly_one(flags)
            model.add(blank == cp_model.LinearExpr.weighted_sum(flags, list(copies)))
    return model, list(blanks.values())
