"""A batch beside single requests, hostile workbooks, and every form at ten times the size."""

import io
import json
import tempfile
import time
import tracemalloc
import zipfile
from functools import partial
from pathlib import Path
from threading import Thread

import numpy as np
import openpyxl

from benchmarks.measure import Connection, compare, curl, duration, peak_growth, report, timed
from queensquare.core import magic_square
from queensquare.formats.reading import read_squares
from queensquare.settings import Settings
from tests import servers

SMALL, LARGE = 101, 319  # orders, with ten times the cells in the second
OPEN_DOCUMENT = "urn:oasis:names:tc:opendocument:xmlns"


def lines(square, separator, cell="{}", line="{}\n"):
    return "".join(line.format(separator.join(map(cell.format, row))) for row in square)


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx(square, **more):
    book = openpyxl.Workbook()
    for row in square:
        book.active.append(row)
    for place, value in more.items():
        book.active[place] = value
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(square, after=""):
    cell = '<t:table-cell o:value-type="float" o:value="{}"/>'
    rows = lines(square, "", cell, "<t:table-row>{}</t:table-row>")
    spaces = f'xmlns:o="{OPEN_DOCUMENT}:office:1.0" xmlns:t="{OPEN_DOCUMENT}:table:1.0"'
    return zipped({"content.xml": f"<o:d {spaces}><t:table>{rows}{after}</t:table></o:d>"})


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


def hostile_workbooks():
    square = magic_square(3).cells().tolist()
    far_row = '<t:table-row t:number-rows-repeated="1000000"><t:table-cell/></t:table-row>'
    far_cell = "<t:table-row><t:table-cell>note</t:table-cell></t:table-row>"
    return {
        "A zip bomb": zipped({"content.xml": b" " * (Settings().max_body_bytes + 1)}),
        "xlsx with one far cell": xlsx(square, A1048576="note"),
        "xlsx with a cell in the far corner": xlsx(square, XFD1048576=1),
        "ods with one far cell": ods(square, far_row + far_cell),
    }


def peak_of(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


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


def hostile(server):
    for what, body in hostile_workbooks().items():
        request = partial(Connection(server).fetch, "/squares/read", body)
        began = time.perf_counter()
        growth = peak_growth(server.workers()[0], request) / 2**20
        seconds = time.perf_counter() - began
        report(f"{what}, time", duration(seconds), value=seconds, unit=" s", most=2)
        report(f"{what}, extra memory", value=growth, unit=" MiB", most=200)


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
    with servers.service() as server:
        batch(server)
        hostile(server)
        delay(server)
    squares = [magic_square(n).cells().tolist() for n in (LARGE, SMALL)]
    for form, write in FORMS.items():
        bodies = [body.encode() if isinstance(body, str) else body for body in map(write, squares)]
        large, small = (partial(read_squares, body, Settings()) for body in bodies)
        what = f"Ten times the cells as {form}"
        compare(f"{what}, time", partial(timed, large), partial(timed, small), rounds=3, most=12)
        peaks = peak_of(large), peak_of(small)
        sizes = (f"{peak >> 10:,} KiB" for peak in peaks)
        report(f"{what}, memory", *sizes, peaks[0] / peaks[1], most=12)
