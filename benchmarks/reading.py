"""A batch beside single requests, the costliest bodies, and every form at ten times the size."""

import io
import json
import os
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median
from threading import Thread

import numpy as np

from benchmarks.measure import (
    Connection,
    compare,
    curl,
    duration,
    peak_growth,
    peak_of,
    report,
    timed,
)
from queensquare.core import magic_square
from queensquare.formats.reading import File, read_squares
from queensquare.settings import Settings
from tests import servers
from tests.formats.reading import workbooks
from tests.formats.reading.workbooks import ods_row, xlsx, zipped

SMALL, LARGE = 101, 319  # orders, with ten times the cells in the second
MIB = 2**20


def lines(square, separator, cell="{}", line="{}\n"):
    return "".join(line.format(separator.join(map(cell.format, row))) for row in square)


def ods(square):
    return workbooks.ods(workbooks.ods_rows(square))


def npy(square):
    np.save(file := io.BytesIO(), square)
    return file.getvalue()


FORMS = {
    "JSON": json.dumps,
    "flat JSON": lambda square: json.dumps(sum(square, [])),
    "CSV": lambda square: lines(square, ","),
    "decimal commas": lambda square: lines(square, ";", "{},5"),
    "fractions": lambda square: lines(square, " ", "{}/7"),
    "one cell to a line": lambda square: lines(square, "\n"),
    "a log": lambda square: lines(square, " ", line="12:00:00,123 INFO {}\n"),
    "a C literal": lambda square: "m = {" + lines(square, ", ", line="{{{}}},\n") + "};",
    "HTML": lambda square: "<table>" + lines(square, "", "<td>{}</td>", "<tr>{}</tr>") + "</table>",
    "LaTeX": lambda square: r"\begin{matrix}" + lines(square, "&", line=r"{}\\") + r"\end{matrix}",
    "wikitext": lambda square: "{|\n" + lines(square, "||", line="|-\n|{}\n") + "|}",
    "xlsx": xlsx,
    "ods": ods,
    "npy": npy,
    "squares of order 4": lambda square: (
        "16 3 2 13\n5 10 11 8\n9 6 7 12\n4 15 14 1\n\n" * (len(square) ** 2 // 16)
    ),
}


def sheet_with(xml):
    return workbooks.edited(xlsx([[1]]), b"<sheetData>", b"<sheetData>" + xml)


def named_squares(write):
    return "".join(write(f"Pupil {k}", magic_square(5).cells().tolist()) for k in range(10_000))


LONG_CELL = f'<t:table-cell t:number-columns-repeated="4096"><p>{"word " * 800}</p></t:table-cell>'
HTML_TABLE = FORMS["HTML"]
# What costs the most for its size, whether it is read or refused.
COSTLY = {
    "34 MB of words": lambda: "lorem ipsum dolor 12 sit amet\n" * (34 * MIB // 30),
    "1 MB of words": lambda: "lorem ipsum dolor 12 sit amet\n" * (MIB // 30),
    "Short labelled lines": lambda: "a1 1,2,3,x\ncd 4,5\n" * MIB,
    "Empty lines": lambda: "\n" * (100 * MIB) + "1",
    "An ods with a long text 4,096² times": lambda: workbooks.ods(ods_row(LONG_CELL, repeats=4096)),
    "An xlsx with 3 million empty cells": lambda: sheet_with(
        b"<row>%b</row>" % (b"<c/>" * 3_000_000)
    ),
    "An xlsx with empty cells to the limit": lambda: sheet_with(
        b"<row>%b</row>" % (b"<c/>" * 1000) * 850
    ),
    "An xlsx with a cell in the far corner": lambda: xlsx([[1] * 3] * 3, XFD1048576=1),
    "A zip bomb": lambda: zipped({"content.xml": b" " * Settings().max_body_bytes}),
    "9 MB of HTML tags": lambda: "<table>" + "<b>" * (3 * MIB),
    "HTML tags to the limit": lambda: "<table>" + "<b>" * 1_060_000,
    "A CSV of 1/2, of order 5,000": lambda: (",".join(["1/2"] * 5000) + "\n") * 5000,
    "A CSV of 1/2, of order 4,000": lambda: (",".join(["1/2"] * 4000) + "\n") * 4000,
    "16 MiB of JSON keys": lambda: json.dumps(dict.fromkeys(map(str, range(1_270_000)), 1)),
    "10,000 squares of order 40": lambda: (
        (lines(magic_square(40).cells().tolist(), ",") + "\n") * 10_000
    ),
    "A wide roster of ids": lambda: (
        "Name," + lines([[f"c{k}" for k in range(900)], *[range(901)] * 10_000], ",")
    ),
    "10,000 named squares in HTML": lambda: named_squares(
        lambda n, s: f"<h2>{n}</h2>{HTML_TABLE(s)}"
    ),
    "10,000 named squares in xlsx": lambda: xlsx([[f"P{k}", *range(25)] for k in range(10_000)]),
}


def cpu_and_memory(path, body):
    """The status, and what the request takes from a fresh worker: CPU seconds and peak MiB."""
    with servers.service() as server:
        connection = Connection(server)
        connection.fetch("/squares/read", xlsx([["Zoë"]]))  # so that no import is counted
        (pid,), answers = server.workers(), []

        def cpu():
            fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
            return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

        before = cpu()
        growth = peak_growth(pid, lambda: answers.append(connection.fetch(path, body)))
        return answers[0][0], cpu() - before, growth / MIB


def costliest():
    """Through the batch route, so that all that is read is verified too."""
    plain = lines(magic_square(3990).cells().tolist(), ",").encode()
    peer = median(cpu_and_memory("/squares/verify/batch", plain)[1] for _ in range(3))
    requests = {what: ("/squares/verify/batch", make) for what, make in COSTLY.items()}
    requests["4 MiB of line ends as positions"] = (
        "/wythoff/batch",
        lambda: "\n" * (4 * MIB - 3) + "1 2",
    )
    for what, (path, make) in requests.items():
        body = make()
        status, seconds, mib = cpu_and_memory(
            path, body.encode() if isinstance(body, str) else body
        )
        what = f"{what} ({status}, {mib:.0f} MiB), CPU time to a plain CSV of order 3,990"
        report(what, duration(seconds), duration(peer), seconds / peer, most=5)


def batch(server):
    connection = Connection(server)
    catalog = json.loads(connection.fetch("/squares/4/catalog?limit=880")[1])
    squares = [entry["square"] for entry in catalog["squares"]]
    bodies = list(map(json.dumps, squares))
    compare(
        "A batch of the 880 squares of order 4, to 880 requests",
        partial(connection.seconds, "/squares/verify/batch", json.dumps(squares)),
        lambda: sum(connection.seconds("/squares/verify", body) for body in bodies),
        rounds=5,
        most=0.5,
    )


def delay(server):
    with tempfile.TemporaryDirectory() as folder:
        square = magic_square(1000, start=10**29).cells().tolist()
        (path := Path(folder) / "square").write_text(json.dumps(square))
        url = f"{server.url}/squares/verify"
        (heavy := Thread(target=curl, args=(url, "--data-binary", f"@{path}"))).start()
        connection, longest = Connection(server), 0.0
        while heavy.is_alive():
            longest = max(longest, connection.seconds("/wythoff/12/14"))
            time.sleep(0.01)
    what = "The slowest light request during a verify of order 1,000 with 30-digit cells"
    report(what, duration(longest), value=longest, unit=" s", most=0.3)


def run(_options):
    costliest()
    with servers.service() as server:
        batch(server)
        delay(server)
    squares = [magic_square(n).cells().tolist() for n in (LARGE, SMALL)]
    for form, write in FORMS.items():
        bodies = [body.encode() if isinstance(body, str) else body for body in map(write, squares)]
        large, small = (partial(read_squares, [File(body)], Settings()) for body in bodies)
        what = f"Ten times the cells as {form}"
        compare(f"{what}, time", partial(timed, large), partial(timed, small), rounds=3, most=12)
        peaks = peak_of(large), peak_of(small)
        sizes = (f"{peak >> 10:,} KiB" for peak in peaks)
        report(f"{what}, memory", *sizes, peaks[0] / peaks[1], most=12)
