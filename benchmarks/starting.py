"""The command's start, beside the import of its libraries; and its memory for a large square."""

import os
import subprocess
import sys
import tempfile
from functools import partial

from benchmarks.measure import compare, report
from tests.servers import COMMAND

LIBRARIES = [sys.executable, "-c", "import flask, numpy, marshmallow"]
SQUARE = b"8 1 6\n3 5 7\n4 9 2\n"


def used(environment, command, given=b""):
    """The resources that the command used."""
    process = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, env=environment
    )
    with process.stdin:
        process.stdin.write(given)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0, command
    return usage


def cpu_seconds(*arguments):
    usage = used(*arguments)
    return usage.ru_utime + usage.ru_stime


def run(_options):
    with tempfile.TemporaryDirectory() as folder:
        # Both sides run from compiled modules, as they do after pip has installed them.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        peer = partial(cpu_seconds, environment, LIBRARIES)
        for words, given in [("build 3", b""), ("verify", SQUARE), ("wythoff 12 14", b"")]:
            ours = partial(cpu_seconds, environment, [COMMAND, *words.split()], given)
            what = f"CPU time of `queensquare {words}`, to importing Flask, NumPy and marshmallow"
            compare(what, ours, peer, most=1.75)
        small = used(environment, [COMMAND, "build", "3"]).ru_maxrss / 1024
        for words in ("build 10000", "build 10000 --json"):
            large = used(environment, [COMMAND, *words.split()]).ru_maxrss / 1024
            what = f"Peak memory of `queensquare {words}`, above `build 3`"
            report(what, f"{large:.0f} MiB", f"{small:.0f} MiB", large - small, " MiB", most=32)
