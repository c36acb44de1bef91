"""Streaming large squares, beside nginx sending the same bytes and Octave building them.

Then random squares and worksheets.
"""

import json
import subprocess
import tempfile
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.measure import (
    Connection,
    compare,
    curl,
    duration,
    paired,
    peak_growth,
    program,
    report,
)
from queensquare.core.squares.construction.methods import methods_for
from tests import servers

ORDERS = (4000, 4001, 4002)


def static_files(root):
    def write(folder, port):
        kinds = "client_body", "proxy", "fastcgi", "scgi", "uwsgi"
        paths = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(
            f"daemon off; pid nginx.pid; events {{}} http {{ {paths} access_log off; sendfile on;"
            f" server {{ listen 127.0.0.1:{port}; root {root}; }} }}"
        )

    return servers.nginx(program("nginx"), write)


def octave(n):
    """By Octave's own clock, so that its start is not counted."""
    script = f"tic; text = jsonencode(magic({n})); disp(toc)"
    command = [program("octave-cli"), "--norc", "--eval", script]
    return float(subprocess.check_output(command, stderr=subprocess.DEVNULL))


def run(_options):
    with servers.service() as ours, tempfile.TemporaryDirectory() as root:

        def square(path):
            return partial(curl, f"{ours.url}/squares/{path}")

        (worker,) = ours.workers()
        square(3)()
        report(
            "Peak memory growth, order 10,000",
            value=peak_growth(worker, square(10_000)) / 2**20,
            unit=" MiB",
            most=32,
        )

        with static_files(root) as nginx:
            for n in ORDERS:
                subprocess.run(
                    ["curl", "-sSo", f"{root}/{n}", f"{ours.url}/squares/{n}"], check=True
                )
                peer = partial(curl, f"{nginx.url}/{n}")
                compare(f"Order {n:,} as JSON, to nginx", square(n), peer, rounds=15, most=3)
            seconds = median(square(ORDERS[0])() for _ in range(15))
            rate = Path(root, str(ORDERS[0])).stat().st_size / seconds / 10**6
            report(f"Order {ORDERS[0]:,} as JSON, our own rate", value=rate, unit=" MB/s")
        for n in ORDERS:
            mine, theirs, ratio = paired(square(n), partial(octave, n), rounds=3)
            report(
                f"Order {n:,}, times faster than Octave",
                duration(mine),
                duration(theirs),
                1 / ratio,
                least=6,
            )

        growths = []
        for n in ORDERS:
            compare(f"Order {n:,} as CSV, to JSON", square(f"{n}?format=csv"), square(n), 5, most=2)
        # 4,005 is a multiple of 3, where `pandiagonal` has a formula of its own.
        for n in (*ORDERS, 4005):
            for name in [method.name for method in methods_for(n)] if n < 4005 else ["pandiagonal"]:
                plain, seeded = (square(f"{n}?method={name}{seed}") for seed in ("", "&seed=7"))
                mine, theirs, ratio = max(
                    (paired(each, square(n), rounds=5) for each in (plain, seeded)),
                    key=lambda figures: figures[2],
                )
                what = f"`{name}` at {n:,}, the slower of plain and seeded, to the default"
                report(
                    what,
                    duration(mine),
                    duration(theirs),
                    ratio,
                    most=4 if name == "bordered" else 2,
                )
                growths.append(peak_growth(worker, seeded))
        report("Peak memory growth, any method", value=max(growths) / 2**20, unit=" MiB", most=32)

        compare(
            "`franklin` at 4,000, to the default",
            square("4000?method=franklin"),
            square(4000),
            5,
            most=2,
        )

        client, far = Connection(ours), f"{10**14}:{10**14 + 10}"
        window = partial(client.seconds, f"/squares/{10**15}?rows={far}&cols={far}")
        what = "10×10 window at order 10^15, to `/squares/10`"
        compare(what, window, partial(client.seconds, "/squares/10"), rounds=500, most=3)
        _searches(client)


def _searches(client):
    seeds, empty = count(), json.dumps([[None] * 20] * 20)
    mine, theirs, _ = paired(
        lambda: client.seconds(f"/squares/20?method=random&seed={next(seeds)}"),
        partial(client.seconds, "/squares/complete", empty),
    )
    what = "`random` at order 20, beyond completing an empty grid"
    report(what, duration(mine), duration(theirs), mine - theirs, unit=" s", most=1)
    compare(
        "A worksheet of 30 easy puzzles of order 4, to 30 single puzzles",
        lambda: client.seconds(f"/squares/4/worksheet?count=30&seed={next(seeds)}"),
        lambda: sum(client.seconds(f"/squares/4/puzzle?seed={next(seeds)}") for _ in range(30)),
        most=1,
    )
