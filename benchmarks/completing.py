"""Completion over HTTP, beside the plainest CP-SAT model on one core. Each gets five seconds."""

import json
import random
import time
from statistics import median

import numpy as np
from ortools.sat.python import cp_model

from benchmarks.measure import Connection, duration, report
from queensquare.core.squares.completion.searches import tabu
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.question import Question
from tests import servers
from tests.completing import miscopied, shows_a_clash
from tests.naive import squares as naive

SECONDS = 5
EACH = 3  # squares found by search, for each order and share of clues


def plain_model(partial):
    n, model = len(partial), cp_model.CpModel()
    cells = [[model.new_int_var(clue or 1, clue or n * n, "") for clue in row] for row in partial]
    model.add_all_different(naive.cells(cells))
    for line in cells + naive.columns(cells) + naive.diagonals(cells):
        model.add(sum(line) == n * (n * n + 1) // 2)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, SECONDS
    return solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)


def from_csplib(path):
    """The order, the number of clues, then the row, column and value of each, counting from 1."""
    n, _, *clues = map(int, path.read_text().split())
    triples = zip(clues[::3], clues[1::3], clues[2::3], strict=True)
    return naive.changed([[None] * n] * n, [(r - 1, c - 1, value) for r, c, value in triples])


def blanked(n, kept, seed):
    chance, square = random.Random(seed), magic_square(n, seed=seed).cells().tolist()
    return [[cell if chance.random() < kept else None for cell in row] for row in square]


def searched(n, kept, seed):
    """A square with no pattern, found from a random start, with that share of its cells given."""
    chance, empty = random.Random(f"{n} {kept} {seed}"), Question(n, (None,) * n * n)
    start = np.array(chance.sample(empty.unused, n * n))
    walk = tabu.search(*empty.equations(empty.constant), start)
    [cells] = next(found for found, _ in walk if found)
    given = set(chance.sample(range(n * n), round(kept * n * n)))
    return empty.filled([value if cell in given else None for cell, value in enumerate(cells)])


def homework(n, seed):
    """A path and a body: up to n clues of up to 200, and half of the time a sum."""
    chance = random.Random(f"{n} {seed}")
    count, largest = chance.randint(1, n), chance.choice([n * n, 50, 200])
    clues = dict(
        zip(
            chance.sample(range(n * n), count),
            chance.sample(range(1, largest + 1), count),
            strict=True,
        )
    )
    query = f"?sum={chance.randint(1, 200)}" if chance.random() < 0.5 else ""
    partial = [[clues.get(r * n + c) for c in range(n)] for r in range(n)]
    return f"/squares/complete{query}", json.dumps(partial)


def race(solvers, instances):
    """For each solver: how many it solved, its median time and its longest."""

    def attempt(solve, partial):
        began = time.perf_counter()
        return solve(partial), time.perf_counter() - began

    results = [[attempt(solve, partial) for solve in solvers] for partial in instances]
    for attempts in zip(*results, strict=True):
        solved, times = zip(*attempts, strict=True)
        yield sum(solved), median(times), max(times)


def run(options):
    with servers.service(idle_seconds=60) as ours:
        client = Connection(ours)

        def service(partial):
            _, answer = client.fetch(f"/squares/complete?timeout={SECONDS}", json.dumps(partial))
            square = json.loads(answer)["square"]
            return square is not None and naive.magic(square) and naive.normal(square)

        solvers, longest = (service, plain_model), 0
        if options.csplib:
            instances = [from_csplib(path) for path in sorted(options.csplib.glob("*.dat"))]
            mine, theirs = race(solvers, instances)
            report(f"CSPLib, solved of {len(instances)}", mine[0], theirs[0], mine[0], "", least=40)
            report(
                "CSPLib, median time",
                duration(mine[1]),
                duration(theirs[1]),
                mine[1] / theirs[1],
                most=0.2,
            )
        orders = (5, 6, 7, 8, 10, 12, 15, 20, 25, 30)
        for kept in (0.1, 0.3, 0.5, 0.8):
            mine, theirs = race(solvers, [blanked(n, kept, seed=100 + n) for n in orders])
            shown = (f"{solved} in {duration(typical)}" for solved, typical, _ in (mine, theirs))
            report(f"Orders 5 to 30 with {kept:.0%} of clues: solved of 10, median", *shown)
            longest = max(longest, mine[2])
        solved, orders, shares = 0, range(5, 13), (0.2, 0.4, 0.6, 0.8)
        for kept in shares:
            instances = [searched(n, kept, seed) for n in orders for seed in range(EACH)]
            mine, theirs = race(solvers, instances)
            shown = (f"{count} in {duration(typical)}" for count, typical, _ in (mine, theirs))
            what = f"Found by search, orders 5 to 12, {kept:.0%} given: solved of {len(instances)}"
            report(f"{what}, median", *shown, mine[0], "", least=theirs[0])
            solved, longest = solved + mine[0], max(longest, mine[2])
        share = 100 * solved / (len(shares) * len(orders) * EACH)
        report("Found by search: solved in all", value=share, unit="%", least=95)
        for n in (3, 4):
            times = [client.seconds(*homework(n, seed)) for seed in range(200)]
            what = f"{n}×{n} with clues and sums up to 200: slowest and median of 200"
            report(what, duration(max(times)), value=1000 * median(times), unit=" ms", most=20)
        grids = (miscopied(n, seed) for n in (3, 4, 5, 6) for seed in range(50))
        answers = (json.loads(client.fetch("/squares/complete", json.dumps(g))[1]) for g in grids)
        shown = [
            shows_a_clash(each["reason"]) for each in answers if each["status"] == "impossible"
        ]
        what = f"Reasons that give the clash, of {len(shown)} grids with one miscopied clue"
        report(what, value=100 * sum(shown) / len(shown), unit="%", least=90)
        report("Longest overrun of `timeout`", value=max(longest - SECONDS, 0), unit=" s", most=0.5)

        for n, difficulty in ((12, "easy"), (5, "hard")):
            path = f"/squares/{n}/puzzle?difficulty={difficulty}&seed="
            times = [client.seconds(f"{path}{seed}") for seed in range(100)]
            what = f"`{difficulty}` puzzle of order {n}: median and slowest of 100"
            report(what, duration(median(times)), value=max(times), unit=" s", most=SECONDS)
