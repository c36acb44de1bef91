"""How the suites time, weigh and report."""

import http.client
import re
import shutil
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path
from statistics import median


def program(name):
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return path or sys.exit(f"The benchmark needs {name}. See docs/performance.md.")


def curl(url, *options):
    """Seconds for the whole exchange, by curl's own clock."""
    command = [program("curl"), "-sS", "--fail", "-o", "/dev/null", "-w", "%{time_total}"]
    return float(subprocess.check_output([*command, *options, url]))


class Connection(http.client.HTTPConnection):
    """A kept-alive connection, for exchanges too short to start curl for."""

    def __init__(self, server):
        super().__init__("127.0.0.1", server.port)

    def fetch(self, path, body=None):
        self.request("POST" if body is not None else "GET", path, body)
        response = self.getresponse()
        return response.status, response.read()

    def seconds(self, path, body=None):
        began = time.perf_counter()
        status, answer = self.fetch(path, body)
        assert status == 200, answer
        return time.perf_counter() - began


def timed(function, *arguments):
    began = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - began


def paired(ours, peer, rounds=9):
    """The medians of ours, the peer's and their ratio, taken in turns after a warm-up."""
    pairs = [(ours(), peer()) for _ in range(rounds + 1)][1:]
    return *map(median, zip(*pairs, strict=True)), median(a / b for a, b in pairs)


def memory(pid, field="VmRSS"):
    """In bytes. VmHWM is the peak."""
    return 1024 * int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def peak_growth(pid, work):
    Path(f"/proc/{pid}/clear_refs").write_text("5")  # resets the peak
    before = memory(pid)
    work()
    return memory(pid, "VmHWM") - before


def peak_of(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def report(what, ours="", peer="", value=None, unit="×", most=None, least=None):
    target = f"≤ {most:g}{unit}" if most is not None else f"≥ {least:g}{unit}" if least else ""
    if (most is not None and value > most) or (least and value < least):
        target += " **missed**"
    result = "" if value is None else f"{value:{',.0f' if value >= 1000 else '.3g'}}{unit}"
    print(f"| {what} | {ours} | {peer} | {result} | {target} |", flush=True)


def compare(what, ours, peer, rounds=9, most=None):
    mine, theirs, ratio = paired(ours, peer, rounds)
    report(what, duration(mine), duration(theirs), ratio, most=most)
