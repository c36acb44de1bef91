"""Exhaustive search with the CP-SAT solver of OR-Tools.

OR-Tools is slow to import and may not be installed, so `time_sharing` imports this on first use.
Each search runs in another thread until its generator is closed.
"""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from math import log, prod
from sys import maxsize

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr

from queensquare.core.cancellation import checkpoint
from queensquare.core.squares.completion.products import Layers, Listed
from queensquare.core.squares.completion.searches.progress import REPORT_SECONDS, Search, proving_if
from queensquare.core.squares.question import Filling, Question

_Read = Callable[[Callable[[IntVar], int]], Filling]  # makes a filling from the variables' values
_TIDYING_CONFLICTS = 2000  # about a tenth of a second at order 4


def search(question: Question, constants: range, limit: int) -> Search:
    """Find up to `limit` fillings whose magic constant is among `constants`.

    The numbers are the question's fixed ones, or else any distinct positive ones.
    """
    numbers = question.unused if question.fixed_numbers else range(1, constants.stop)
    reports = search_among(question, constants, numbers, limit, maxsize)
    # If the question leaves the constant open, one outside `constants` might still work.
    return proving_if(question.constant is not None, reports)


def search_among(
    question: Question, constants: range, numbers: Sequence[int], limit: int, conflicts: int
) -> Search:
    """The same with these numbers for the blanks, and giving up after so many conflicts."""
    model = CpModel()
    blanks = _blanks(model, question, numbers)
    _add_lines(model, question, blanks, constants)
    return _solve(model, lambda value: tuple(map(value, blanks)), limit, conflicts)


def search_products(
    question: Question, layers: Layers, listed: Listed | None, limit: int
) -> Search:
    """Find up to `limit` fillings whose lines have one product."""
    model, read, _ = _product_model(question, layers, listed)
    return _solve(model, read, limit, maxsize)


def smaller_products(question: Question, layers: Layers, listed: Listed | None) -> Search:
    """For a short while, find fillings whose product is smaller each time."""
    model, read, logarithm = _product_model(question, layers, listed)
    model.minimize(logarithm)
    return _solve(model, read, maxsize, _TIDYING_CONFLICTS)


def _product_model(
    question: Question, layers: Layers, listed: Listed | None
) -> tuple[CpModel, _Read, LinearExpr]:
    model, logarithms = CpModel(), []
    cells: list[list[IntVar]] = [[] for _ in question.blanks]  # each blank's exponents
    for prime, (layer, constants) in layers.items():
        checkpoint()
        for cell in cells:
            cell.append(model.new_int_var(0, constants.stop - 1, ""))
        constant = _add_lines(model, layer, [cell[-1] for cell in cells], constants)
        logarithms.append(round(100 * log(prime)) * constant)
    if listed is not None:
        table = [[value, *(factors[p] for p in layers)] for value, factors in listed.items()]
        numbers = [value for value in question.unused if value in listed]
        for blank, cell in zip(_blanks(model, question, numbers), cells, strict=True):
            checkpoint()
            model.add_allowed_assignments([blank, *cell], table)
    elif not question.kind.may_repeat:
        # Read as the digits of one number, the exponents tell the cells apart.
        bases = [constants.stop for _, constants in layers.values()]
        places = [prod(bases[:k]) for k in range(len(bases))]
        clues = zip(*(layer.clues for layer, _ in layers.values()), strict=True)
        keys = [model.new_int_var(0, prod(bases) - 1, "") for _ in question.cells]
        for key, digits in zip(keys, [*cells, *clues], strict=False):
            model.add(key == LinearExpr.weighted_sum(digits, places))
        model.add_all_different(keys)

    def read(value: Callable[[IntVar], int]) -> Filling:
        return tuple(prod(map(pow, layers, map(value, cell))) for cell in cells)

    return model, read, LinearExpr.sum(logarithms)


def _blanks(model: CpModel, question: Question, numbers: Sequence[int]) -> list[IntVar]:
    """A variable for each blank. A number is used at most as often as it is in `numbers`."""
    is_range = isinstance(numbers, range)  # which may be too long to list, and holds the clues
    copies = Counter(() if is_range else numbers)
    if not numbers:
        model.add(False)
    domain = Domain(1, numbers[-1]) if is_range else Domain.from_values(list(copies) or [0])
    blanks = [model.new_int_var_from_domain(domain, "") for _ in question.blanks]
    if is_range or len(copies) == len(numbers):
        model.add_all_different([*blanks, *(question.clues if is_range else [])])
        return blanks
    holds = {value: [model.new_bool_var("") for _ in blanks] for value in copies}
    for value, flags in holds.items():
        checkpoint()
        model.add(sum(flags) == copies[value])
    for blank, *flags in zip(blanks, *holds.values(), strict=True):
        checkpoint()
        model.add_exactly_one(flags)
        model.add(blank == LinearExpr.weighted_sum(flags, list(copies)))
    return blanks


def _add_lines(
    model: CpModel, question: Question, blanks: list[IntVar], constants: range
) -> IntVar:
    """Make every line add up to one of the constants, and return the variable for it."""
    constant = model.new_int_var(constants.start, constants.stop - 1, "")
    variables = dict(zip(question.blanks, blanks, strict=True))
    for line in question.lines:
        cells, given = question.blanks_and_sum(line)
        total = LinearExpr.sum([variables[cell] for cell in cells]) + given
        if len(line.cells) == question.order:
            model.add(total == constant)
        else:
            model.add(question.order * total == 2 * constant)
    return constant


class _Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, read: _Read, limit: int) -> None:
        super().__init__()
        self.read, self.room = read, limit
        self.waiting: deque[Filling] = deque()

    def on_solution_callback(self) -> None:
        self.waiting.append(self.read(self.value))
        self.room -= 1
        if self.room <= 0:
            self.stop_search()

    def taken(self) -> list[Filling]:
        return [self.waiting.popleft() for _ in range(len(self.waiting))]


def _solve(model: CpModel, read: _Read, limit: int, conflicts: int) -> Search:
    solver, collector = cp_model.CpSolver(), _Collector(read, limit)
    solver.parameters.num_workers = 1
    solver.parameters.enumerate_all_solutions = limit > 1 and not model.has_objective()
    solver.parameters.max_number_of_conflicts = conflicts
    solver.parameters.catch_sigint_signal = False  # signals are the server's business
    with ThreadPoolExecutor(1) as thread:
        solving = thread.submit(solver.solve, model, collector)
        try:
            while wait([solving], REPORT_SECONDS).not_done:
                yield collector.taken(), False
        finally:
            while not solving.done():  # a solver ignores a stop that comes before it has begun
                solver.stop_search()
                wait([solving], REPORT_SECONDS)
    if (status := solving.result()) == cp_model.MODEL_INVALID:
        raise RuntimeError(model.validate())
    ended = status in (cp_model.OPTIMAL, cp_model.INFEASIBLE) and collector.room > 0
    yield collector.taken(), ended
