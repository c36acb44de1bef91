"""A class at once, small work beside large, slow clients, and a worker's worst-case memory."""

import http.client
import json
import socket
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from statistics import median

from benchmarks.measure import Connection, duration, memory, report
from tests import limits, servers
from tests.servers import wait_for

MIB = 2**20
SEARCH = "/squares/complete?require=pandiagonal&timeout=20"
PANDIAGONAL = json.dumps([[5, 9, 70, 30, 11, *[None] * 6], *[[None] * 11] * 10])
SLOW_CLIENTS = [
    b"GET /health HTTP/1.1\r\nHo",
    b"GET /squares/10000 HTTP/1.1\r\nHost: x\r\n\r\n",
    b"POST /squares/verify HTTP/1.1\r\nHost: x\r\nContent-Length: 99999999\r\n\r\n1 2",
]


def status(server, path, body=None):
    with closing(Connection(server)) as client, suppress(OSError, http.client.HTTPException):
        return client.fetch(path, body)[0]
    return 503  # a refused upload may be reset before its answer is read


def a_class_at_once():
    def completion(k):
        return "/squares/complete", json.dumps([[k + 1, *[None] * 5], *[[None] * 6] * 5])

    lessons = {
        "hard puzzles of order 5": lambda k: (f"/squares/5/puzzle?difficulty=hard&seed={k}",),
        "completions of order 6": completion,
    }
    with servers.service(workers=2) as ours, ThreadPoolExecutor(30) as pool:
        player = Connection(ours)
        alone = median(player.seconds(f"/wythoff/{k}/9") for k in range(200))
        for name, request in lessons.items():
            began, moves = time.perf_counter(), []
            asked = [pool.submit(status, ours, *request(k)) for k in range(30)]
            while not all(each.done() for each in asked):
                moves.append(player.seconds(f"/wythoff/{len(moves)}/7"))
                time.sleep(0.01)
            served = sum(each.result() == 200 for each in asked)
            took = f"in {duration(time.perf_counter() - began)}"
            report(f"30 {name} at once: served", took, "", served, "", least=30)
            meanwhile = f"{duration(median(moves))}, at worst {duration(max(moves))}"
            report(
                "A Wythoff move meanwhile, to one alone",
                meanwhile,
                duration(alone),
                median(moves) / alone,
            )


def small_beside_large():
    """How long a 3×3 completion takes while others keep the worker busy or keep it waiting."""

    def homework():
        with closing(Connection(ours)) as client:
            return client.seconds("/squares/complete", "8 1 _\n_ _ _\n_ _ _")

    with servers.service() as ours, ThreadPoolExecutor(6) as pool, ExitStack() as stack:
        alone = median(homework() for _ in range(20))
        body, times = limits.grid(1000, "1/3"), []
        asked = [pool.submit(status, ours, "/squares/verify", body) for _ in range(6)]
        while not all(each.done() for each in asked):
            times.append(homework())
            time.sleep(0.05)
        what = "The slowest 3×3 completion beside six bodies of 6 MB"
        report(what, duration(max(times)), duration(alone), max(times), " s", most=2)

        for sent in SLOW_CLIENTS * 50:
            sock = stack.enter_context(socket.create_connection(("127.0.0.1", ours.port), 60))
            sock.sendall(sent)
        wait_for(lambda: ours.metric("transfer_slots_in_use") == 100)
        others = [
            ("/wythoff/12/14",),
            ("/squares/500",),
            ("/squares/4/puzzle",),
            ("/squares/verify", limits.grid(100)),
        ]
        failed = sum(status(ours, *request) != 200 for request in others * 5)
        report("Requests that failed beside 150 stalled clients", "of 20", "", failed, "", most=0)


def clients_who_leave():
    def lingers(after):
        with closing(Connection(ours)) as client:
            client.request("POST", SEARCH, limits.ENDLESS)
            time.sleep(after)
        began = time.perf_counter()
        wait_for(lambda: ours.metric("heavy_slots_in_use") == 0)
        return time.perf_counter() - began

    with servers.service() as ours:
        longest = max(map(lingers, (0.2, 1, 3, 6, 8, 12, 17)))
        report("Longest that a search outlives its client", value=longest, unit=" s", most=1)


def worst_bodies():
    """The costliest bodies to read that we know of, at the default limits."""

    def table(n, cell, gap=b","):
        return (gap.join([cell] * n) + b"\n") * n

    return [
        table(4096, b"1000e0"),
        table(4096, b"1234567"),
        table(4096, b"0.125"),
        table(4096, b"123", b" ").decode().encode("utf-16")[: 128 * MIB - 2],
        table(1000, b"7" * 99),
        b"[" + b"1," * (16 * MIB - 1) + b"1]",
    ]


def worst_case_memory():
    batch = json.dumps(
        {"positions": [[7**236 + k, 3**419] for k in range(10_000)]}, separators=",:"
    )
    unread = [
        *[f"POST /wythoff/batch HTTP/1.1\r\nContent-Length: {len(batch)}\r\n\r\n{batch}"] * 2,
        *["GET /squares/10000?format=text HTTP/1.1\r\n\r\n"] * 24,
    ]
    with servers.service() as ours, ExitStack() as stack, ThreadPoolExecutor(64) as pool:
        (worker,) = ours.workers()
        # A hard search, so that CP-SAT is loaded.
        status(ours, "/squares/complete?require=pandiagonal&timeout=3", PANDIAGONAL)
        before, statuses = memory(worker), Counter()
        for body in worst_bodies():
            for sent in unread:
                sock = stack.enter_context(socket.create_connection(("127.0.0.1", ours.port), 60))
                sock.sendall(sent.encode())
            searches = [(SEARCH.replace("20", "3"), limits.ENDLESS)] * 4
            asked = [
                pool.submit(status, ours, *each)
                for each in [("/squares/verify", body)] * 4 + searches
            ]
            statuses.update(each.result() for each in asked)
            stack.close()
        told = f"{statuses.total() - statuses[503]} answered, {statuses[503]} told to retry"
        what = "A worker's peak under the worst uploads, searches and unread answers"
        report(what, told, "", memory(worker, "VmHWM") / MIB, " MiB", most=1536)
        wait_for(
            lambda: ours.metric("buffered_bytes") == ours.metric("heavy_slots_in_use") == 0, 90
        )
        time.sleep(4)
        after = memory(worker)
        report(
            "Its memory afterwards, to before",
            f"{after // MIB} MiB",
            f"{before // MIB} MiB",
            after / before,
            most=1.5,
        )


def run(_options):
    a_class_at_once()
    small_beside_large()
    clients_who_leave()
    worst_case_memory()
