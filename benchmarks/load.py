"""Request rates with wrk, light work beside heavy work, and a long mixed run."""

import json
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from statistics import median

from benchmarks.measure import Connection, duration, memory, paired, program, report
from benchmarks.wrk import POSITIONS, rate, wrk
from tests import servers

WORKERS = 2


def rates(ours):
    with ExitStack() as stack:
        bare = stack.enter_context(
            servers.service(WORKERS, [sys.executable, "-m", "benchmarks.bare"])
        )
        nginx = stack.enter_context(servers.proxy(program("nginx"), [ours], rate=10**6))
        for what, request, least in [
            ("`/wythoff/{a}/{b}`", partial(rate, ours.url, POSITIONS), 0.75),
            ("`/squares/8`", partial(rate, f"{ours.url}/squares/8"), 0.65),
            ("`/squares/8` from nginx's cache", partial(rate, f"{nginx.url}/squares/8"), 5),
        ]:
            mine, theirs, ratio = paired(request, partial(rate, bare.url), rounds=21)
            report(
                f"{what}, to a bare Flask route",
                f"{mine:,.0f}/s",
                f"{theirs:,.0f}/s",
                ratio,
                least=least,
            )


def beside_heavy_work(ours):
    statuses, stop = Counter(), threading.Event()

    def pull():
        command = ["curl", "-so", "/dev/null", "-w", "%{http_code}", f"{ours.url}/squares/10000"]
        while not stop.is_set():
            statuses[subprocess.check_output(command, text=True)] += 1

    def probe():
        return wrk(ours.url, POSITIONS, connections=4, seconds=6)

    quiet, loaded = [], []
    for _ in range(3):
        quiet.append(probe())
        stop.clear()
        with ThreadPoolExecutor(8) as pool:
            pulls = [pool.submit(pull) for _ in range(8)]
            try:
                loaded.append(probe())
            finally:
                stop.set()
        for each in pulls:
            each.result()
    mine, theirs = (median(p99 for _, p99, _ in probes) for probes in (loaded, quiet))
    what = "`/wythoff` 99th percentile beside eight pulls of order 10,000, to unloaded"
    report(what, duration(mine), duration(theirs), mine / theirs, most=50)
    pulled = f"{statuses['200']} pulls served, {statuses['503']} told to retry"
    report(
        "`/wythoff` requests that failed meanwhile",
        pulled,
        "",
        sum(each[2] for each in loaded),
        "",
        most=0,
    )


def mixed(k):
    square = json.dumps([[8, 1, 6], [3, 5, 7], [4, 9, k % 5]])
    requests = [
        (f"/wythoff/{k}/{k * k}?explain={k % 3 // 2}", None),
        (f"/wythoff/{k}/-{k}", None),
        (f"/wythoff/{k}/{k + 9}/line?limit=5", None),
        (f"/squares/{k % 23}?seed={k}&format={['json', 'csv', 'text', 'npy', 'gif'][k % 5]}", None),
        (f"/squares/7?unknown{k}=1", None),
        (f"/nowhere/{k}", None),
        ("/squares/verify", square),
        ("/squares/verify", square[: k % 30]),
        (f"/squares/transform?ops=shift:{k}:1,swap:0:{k % 4}", square),
        ("/wythoff/batch", json.dumps({"positions": [[k, 2], {"a": 1, "b": k % 7 - 1}]})),
        (f"/wythoff/pairs?start={k}&count={k % 9}", None),
    ]
    return requests[k % len(requests)]


def soak(ours):
    def send(numbers):
        client = Connection(ours)
        return Counter(client.fetch(*mixed(k))[0] for k in numbers)

    statuses, sizes = Counter(), []
    for start in range(0, 200_000, 50_000):
        with ThreadPoolExecutor(8) as pool:
            shares = [range(start + k, start + 50_000, 8) for k in range(8)]
            statuses = sum(pool.map(send, shares), statuses)
        sizes.append(sum(map(memory, ours.workers())) / 2**20)
    refused = sum(count for status, count in statuses.items() if 400 <= status < 500)
    what = f"Answers of 500 or more in {statuses.total():,} mixed requests"
    report(what, f"{refused:,} refused", "", statuses.total() - statuses[200] - refused, "", most=0)
    what = "Workers' memory after them, to after the first 50,000"
    report(what, f"{sizes[-1]:.0f} MiB", f"{sizes[0]:.0f} MiB", sizes[-1] / sizes[0], most=1.05)


def run(_options):
    for part in (rates, beside_heavy_work, soak):
        with servers.service(WORKERS) as ours:
            part(ours)
