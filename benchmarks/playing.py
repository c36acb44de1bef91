"""Wythoff's game: batches and huge piles beside small single requests, and the largest requests."""

import json
import random
from functools import partial

from benchmarks.measure import Connection, compare, paired, report
from benchmarks.wrk import POSITIONS, rate
from tests import servers


def run(_options):
    chance = random.Random(0)

    def piles(digits):
        return [chance.randrange(10 ** (digits - 1), 10**digits) for _ in "ab"]

    with servers.service() as ours:
        client = Connection(ours)

        def position(digits, query=""):  # fresh piles each time, so that no cache helps
            return client.seconds("/wythoff/{}/{}".format(*piles(digits)) + query)

        batch = json.dumps({"positions": [piles(6) for _ in range(10_000)]})
        mine, theirs, ratio = paired(
            lambda: client.seconds("/wythoff/batch", batch) / 10_000,
            lambda: 1 / rate(ours.url, POSITIONS),
            rounds=3,
        )
        what = "Positions a second, batch to single requests"
        report(what, f"{1 / mine:,.0f}", f"{1 / theirs:,.0f}", 1 / ratio, least=25)

        small = partial(client.seconds, "/wythoff/12/14")
        compare("4,000 digits, to (12, 14)", partial(position, 4000), small, rounds=100, most=20)
        explained = partial(position, 4000, "?explain=true")
        compare("The same with `explain`", explained, small, rounds=30, most=100)

        a, b = piles(200)
        far = f"a={a}:{a + 256}&b={b}:{b + 256}&show=remoteness"
        largest = {
            "line": (f"/{a}/{b}/line?limit=1000", None),
            "batch": ("/batch?", json.dumps({"positions": [piles(200) for _ in range(10_000)]})),
            "pairs": (f"/pairs?start={a}&count=10000", None),
            "explained pairs": (f"/pairs?start={a}&count=1000&explain=true", None),
            "remoteness board": (f"/board?{far}", None),
            "Grundy board as SVG": ("/board?a=768:1024&b=768:1024&show=grundy&format=svg", None),
        }
        for name, (path, body) in largest.items():
            seconds = client.seconds(f"/wythoff{path}&ints=string", body)
            report(f"The largest {name}, with `ints=string`", value=seconds, unit=" s", most=3)
