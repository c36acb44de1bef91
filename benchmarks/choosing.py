"""Primes, products, counts and the nearest square over HTTP, with the default timeout.

The peer is the plainest CP-SAT model on one core, with the same five seconds. It must be told the
sum or the product, so it sits out the questions that leave them open.
"""

import json
from statistics import median

from ortools.sat.python import cp_model

from benchmarks.measure import Connection, duration, peak_growth, report, timed
from tests import servers
from tests.naive import choosing
from tests.naive import completion as twin

SECONDS, ROUNDS = 5, 3
# The order, the question, and the status or the count that it must get.
CASES = [
    (3, "numbers=primes&sum=177", "solved"),
    (3, "numbers=primes&sum=111", "impossible"),
    (3, "numbers=primes", "solved"),
    (4, "numbers=primes&sum=120", "solved"),
    (4, "numbers=primes", "solved"),
    (3, "numbers=distinct&product=216", "solved"),
    (3, "numbers=distinct&product=1000", "solved"),
    (3, "numbers=distinct&product=125", "impossible"),
    (3, "operation=product", "solved"),
    (4, "numbers=distinct&product=5040", "solved"),
    (4, "numbers=distinct&product=2520", "impossible"),
    (4, "operation=product", "solved"),
    (3, "count=true", 8),
    (4, "count=true", 7040),
    (4, "count=true&require=pandiagonal", 384),
    (4, "count=true&require=associative", 384),
]


def plain_model(n, query):
    """A table gives each candidate's terms: itself for a sum, and its exponents for a product."""
    options = dict(part.split("=") for part in query.split("&"))
    if "product" in options:
        product = int(options["product"])
        primes = list(filter(choosing.is_prime, choosing.divisors(product)))
        table = [
            [k, *(sum(k % p**e == 0 for e in range(1, 20)) for p in primes)]
            for k in choosing.divisors(product)
        ]
        goals = table[-1][1:]
    else:
        goals = [int(options.get("sum", n * (n * n + 1) // 2))]
        primes = filter(choosing.is_prime, range(goals[0]))
        table = [[k, k] for k in (primes if "sum" in options else range(1, n * n + 1))]
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    cells = [[model.new_int_var(0, table[-1][0], "") for _ in table[0]] for _ in range(n * n)]
    for cell in cells:
        model.add_allowed_assignments(cell, table)
    model.add_all_different(cell[0] for cell in cells)
    for line in twin.lines(n, [options.get("require")]):
        for term, goal in enumerate(goals, 1):
            model.add(n * sum(cells[k][term] for k in line) == goal * len(line))
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = 1, SECONDS
    solver.parameters.enumerate_all_solutions = "count" in options
    solver.solve(model)


def run(_options):
    with servers.service(idle_seconds=60) as ours:
        client, times, right = Connection(ours), [], []

        def ask(order, query):
            return json.loads(client.fetch(f"/squares/complete?order={order}&{query}", "")[1])

        def check(order, query, expected):
            answer = ask(order, query)
            found = answer["count"] if answer["exhaustive"] and "count" in answer else None
            right.append(expected in (answer["status"], found))

        for order, query, expected in CASES:
            mine = [timed(check, order, query, expected) for _ in range(ROUNDS)]
            times.append(mine)
            what, has_peer = f"Order {order}, `{query}`", "&" in query or "count" in query
            if has_peer:
                peer = timed(plain_model, order, query)
                shown = duration(peer) if peer < SECONDS else f"over {SECONDS} s"
                report(what, duration(median(mine)), shown, median(mine) / peer)
            else:
                report(what, duration(median(mine)))
        report("Answered rightly", value=100 * sum(right) / len(right), unit="%", least=100)
        report("The median case", value=median(map(median, times)), unit=" s", most=1)
        report("The slowest request", value=max(map(max, times)), unit=" s", most=SECONDS)

        for seconds in (1, 10):
            counts, query = [], f"count=true&timeout={seconds}"
            growth = peak_growth(
                ours.workers()[0], lambda q=query, c=counts: c.append(ask(5, q)["count"])
            )
            what = f"Memory to count at order 5 for {seconds} s"
            report(what, f"{counts[0]:,} squares", value=growth / 2**20, unit=" MiB", most=16)

        body = json.dumps([[4 * r + c + 1 for c in range(4)] for r in range(4)])
        spent = median(client.seconds("/squares/nearest?by=total", body) for _ in range(21))
        report("The nearest square of order 4", duration(spent))
