"""Behind nginx: two replicas beside one, and restarts under load."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import count

from benchmarks.measure import Connection, paired, program, report
from benchmarks.wrk import POSITIONS, rate
from tests import servers

# Never the same request twice, so that the cache does not answer.
SEEDS = count()
FRESH_POSITIONS = "math.randomseed(os.time())\n" + POSITIONS


def puzzles_a_second(nginx):
    def ask(seed):
        Connection(nginx).seconds(f"/squares/4/puzzle?difficulty=hard&seed={seed}")

    began = time.perf_counter()
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(ask, [next(SEEDS) for _ in range(100)]))
    return 100 / (time.perf_counter() - began)


def scaling(proxy):
    with (
        servers.service() as first,
        servers.service() as second,
        proxy([first]) as one,
        proxy([first, second]) as two,
    ):
        for what, measure in [
            ("Hard puzzles of order 4", puzzles_a_second),
            ("Wythoff positions", lambda nginx: rate(nginx.url, FRESH_POSITIONS)),
        ]:
            mine, theirs, ratio = paired(partial(measure, two), partial(measure, one), rounds=5)
            report(f"{what}, two replicas to one", f"{mine:,.0f}/s", f"{theirs:,.0f}/s", ratio)


def restarts(proxy):
    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        replicas = [stack.enter_context(servers.service()) for _ in range(2)]
        nginx, done = stack.enter_context(proxy(replicas)), threading.Event()

        def ask(kind):
            client, results = Connection(nginx), []
            while not done.is_set() and len(results) < 100_000:
                request = (
                    ("/squares/verify", "1") if kind % 2 else (f"/wythoff/{kind}/{len(results)}",)
                )
                began = time.perf_counter()
                results.append((client.fetch(*request)[0], time.perf_counter() - began))
            return results

        runs = [pool.submit(ask, kind) for kind in range(8)]
        try:
            for turn in range(6):
                time.sleep(1)
                replicas[turn % 2].stop()
                replicas[turn % 2] = stack.enter_context(
                    servers.service(port=replicas[turn % 2].port)
                )
        finally:
            done.set()
        results = [result for run in runs for result in run.result()]
    failed = sum(status != 200 for status, _ in results)
    report("Requests that failed over six restarts", f"of {len(results):,}", "", failed, "", most=0)
    report("The slowest of them", value=max(took for _, took in results), unit=" s", most=1)


def run(_options):
    proxy = partial(servers.proxy, program("nginx"), rate=10**6)
    scaling(proxy)
    restarts(proxy)
