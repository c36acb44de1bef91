"""Wythoff's game: each route and rule beside plain positions, and the largest requests."""

import json
import random
from functools import partial

from benchmarks.measure import Connection, compare, paired, report
from benchmarks.wrk import POSITIONS, rate
from tests import servers

RANDOM = random.Random(0)


def piles(digits):
    return [RANDOM.randrange(10 ** (digits - 1), 10**digits) for _ in "ab"]


def body(positions):
    return json.dumps({"positions": positions})


def position(client, digits, query=""):
    """Fresh piles each time, so that no cache helps."""
    return client.seconds("/wythoff/{}/{}".format(*piles(digits)) + query)


def sizes(ours):
    client, batch = Connection(ours), body([piles(6) for _ in range(10_000)])
    mine, theirs, ratio = paired(
        lambda: client.seconds("/wythoff/batch", batch) / 10_000,
        lambda: 1 / rate(ours.url, POSITIONS),
        rounds=3,
    )
    what = "Positions a second, batch to single requests"
    report(what, f"{1 / mine:,.0f}", f"{1 / theirs:,.0f}", 1 / ratio, least=25)

    small = partial(client.seconds, "/wythoff/12/14")
    huge = partial(position, client, 4000)
    compare("4,000 digits, to (12, 14)", huge, small, rounds=100, most=20)
    compare("The same with `explain`", partial(huge, "?explain=true"), small, rounds=30, most=100)


def moves(ours):
    for ending in ("/move", "/move?level=5&seed=1"):
        script = POSITIONS.replace("1e6))", f'1e6) .. "{ending}")')
        assert script != POSITIONS
        mine, theirs, ratio = paired(
            partial(rate, ours.url, script), partial(rate, ours.url, POSITIONS), rounds=11
        )
        what = f"`{ending}`, to the position route"
        report(what, f"{mine:,.0f}/s", f"{theirs:,.0f}/s", ratio, least=0.9)


def tolerances(ours):
    client = Connection(ours)

    def batch(text, query=""):
        return client.seconds(f"/wythoff/batch{query}", text)

    requests = {
        "A position of 6 digits": (partial(position, client, 6), 300),
        "A position of 4,000 digits": (partial(position, client, 4000), 100),
        "A batch of 10,000": (partial(batch, body([piles(6) for _ in range(10_000)])), 15),
        "A batch of 200 digits": (partial(batch, body([piles(200) for _ in range(10_000)])), 5),
    }
    for query in ("tolerance=1", "tolerance=1000&misere=true"):
        for name, (send, rounds) in requests.items():
            compare(f"{name} with `{query}`, to plain", partial(send, f"?{query}"), send, rounds, 2)


def sums(ours):
    client = Connection(ours)

    def send(route):
        games = [[RANDOM.randrange(900, 1024) for _ in "ab"] for _ in range(100)]
        return client.seconds(f"/wythoff/{route}", body(games))

    report("A worker's first sum, which fills its table", value=send("sum"), unit=" s")
    what = "A sum of 100 games with piles of 900 to 1,023, to a batch of them"
    compare(what, partial(send, "sum"), partial(send, "batch"), rounds=100, most=5)


def largest(ours):
    client, (a, b) = Connection(ours), piles(200)
    far = f"a={a}:{a + 256}&b={b}:{b + 256}&show=remoteness"
    requests = {
        "line": (f"/{a}/{b}/line?limit=1000", None),
        "batch": ("/batch?", body([piles(200) for _ in range(10_000)])),
        "review": ("/review?", body([[a - k, b] for k in range(10_000)])),
        "pairs": (f"/pairs?start={a}&count=10000", None),
        "explained pairs": (f"/pairs?start={a}&count=1000&explain=true", None),
        "remoteness board": (f"/board?{far}", None),
        "Grundy board as SVG": ("/board?a=768:1024&b=768:1024&show=grundy&format=svg", None),
    }
    for name, (path, text) in requests.items():
        seconds = client.seconds(f"/wythoff{path}&ints=string", text)
        report(f"The largest {name}, with `ints=string`", value=seconds, unit=" s", most=3)


def run(_options):
    with servers.service() as ours:
        for part in (sizes, moves, tolerances, sums, largest):
            part(ours)
