"""Complete search with OR-Tools CP-SAT. It is slow to import, so import this on first use."""

from ortools.sat.python import cp_model

from queensquare.core.squares.completion.task import Filling, Progress, Task


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, blanks: list[cp_model.IntVar], limit: int) -> None:
        super().__init__()
        self.blanks, self.limit = blanks, limit
        self.found: list[Filling] = []

    def on_solution_callback(self) -> None:
        self.found.append(tuple(map(self.value, self.blanks)))
        if len(self.found) >= self.limit:
            self.stop_search()


def search(task: Task, constants: range, largest: int, limit: int, seconds: float) -> Progress:
    """Fillings with distinct numbers from 1 to `largest`, and a constant among `constants`."""
    model = cp_model.CpModel()
    constant = model.new_int_var(constants[0], constants[-1], "")
    blanks = {cell: model.new_int_var(1, largest, "") for cell in task.blanks}
    for line in task.lines:
        cells, given = task.split(line)
        total = cp_model.LinearExpr.sum([blanks[cell] for cell in cells]) + given
        if len(line.cells) == task.order:
            model.add(total == constant)
        else:
            model.add(task.order * total == 2 * constant)
    model.add_all_different([*blanks.values(), *task.clues])

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = max(seconds, 0)
    solver.parameters.enumerate_all_solutions = limit > 1
    solver.parameters.catch_sigint_signal = False  # signals are the server's business
    collector = _Collector(list(blanks.values()), limit)
    status = solver.solve(model, collector)
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(model.validate())
    ended = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return collector.found, ended and len(collector.found) < limit
