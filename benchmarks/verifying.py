"""Verifying a large square, beside Python's json.loads and R's magic package."""

import json
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.measure import (
    Connection,
    compare,
    curl,
    duration,
    peak_growth,
    program,
    report,
    timed,
)
from queensquare.core.squares.construction.square import magic_square
from tests import servers

ORDER, TENTH = 2001, 633


def grids(n):
    magic = magic_square(n).cells()
    nearly = magic.copy()
    nearly[5, 7], nearly[n - 2, 3] = magic[n - 2, 3], magic[5, 7]
    shuffled = np.random.default_rng(0).permutation(magic.ravel()).reshape(n, n)
    return {"magic": magic, "nearly magic": nearly, "random": shuffled}


def in_r(path):
    """By R's own clock: reading the CSV, then the four tests nearest to ours."""
    script = f"""suppressMessages(library(magic)); cat(system.time({{
        m <- matrix(scan("{path}", sep=",", quiet=TRUE), {ORDER}, byrow=TRUE)
        stopifnot(is.magic(m), is.normal(m), is.associative(m), !is.pandiagonal(m))
    }})[["elapsed"]])"""
    return float(subprocess.check_output([program("Rscript"), "-e", script]))


def verify(server, path):
    return curl(f"{server.url}/squares/verify", "--data-binary", f"@{path}")


def longest_delay(server, path):
    """The slowest of the light requests that are sent while one verify runs, in seconds."""
    client, times = Connection(server), []
    with ThreadPoolExecutor(1) as pool:
        verifying = pool.submit(verify, server, path)
        while not verifying.done():
            times.append(client.seconds("/wythoff/12/14"))
            time.sleep(0.01)
        verifying.result()
    return max(times)


def run(_options):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for n in (ORDER, TENTH):
            for kind, grid in grids(n).items():
                (folder / f"{kind}{n}").write_text(json.dumps(grid.tolist(), separators=(",", ":")))
        as_json, as_csv = folder / f"magic{ORDER}", folder / "csv"
        as_json.write_text(text := f'{{"square":{as_json.read_text()}}}')
        np.savetxt(as_csv, magic_square(ORDER).cells(), "%d", ",")

        (titled := folder / "titled").write_text(f"Ada's square\n\n{as_csv.read_text()}")

        for label, path in (("JSON", as_json), ("CSV", as_csv), ("CSV under a title", titled)):
            with servers.service() as ours:
                curl(f"{ours.url}/health")
                request = partial(verify, ours, path)
                growth = peak_growth(ours.workers()[0], request)
                what = f"Order {ORDER:,} as {label}"
                compare(
                    f"{what}, to `json.loads`", request, partial(timed, json.loads, text), most=0.5
                )
                size = path.stat().st_size
                report(
                    f"{what}, extra memory to the body",
                    f"{growth >> 20} MiB",
                    f"{size >> 20} MiB",
                    growth / size,
                    most=3,
                )

        with servers.service() as ours:
            request = partial(verify, ours, as_csv)
            compare(f"Order {ORDER:,} as CSV, to R's `magic`", request, partial(in_r, as_csv), 3)
            for kind in grids(9):
                large, small = (
                    partial(verify, ours, folder / f"{kind}{n}") for n in (ORDER, TENTH)
                )
                compare(f"Ten times the cells, {kind}", large, small, most=12)

            big = folder / "big"
            big.write_text(json.dumps(magic_square(1000, start=10**29, seed=1).cells().tolist()))
            delay = max(longest_delay(ours, big) for _ in range(3))
            what = "Longest light request beside order 1,000 with 30-digit cells"
            report(what, duration(delay), value=delay, unit=" s", most=0.3)
