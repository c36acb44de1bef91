"""The command's start, beside the import of its libraries; and its memory for a large square."""

import os
import subprocess
import sys
import tempfile
from functools import partial

from benchmarks.measure import compare, report, timed
from tests.servers import COMMAND

LIBRARIES = [sys.executable, "-c", "import flask, numpy, marshmallow"]
SQUARE = b"8 1 6\n3 5 7\n4 9 2\n"
# A child's peak starts at the size of its parent, so the parent must be small.
WEIGH = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def run(_options):
    with tempfile.TemporaryDirectory() as folder:
        # Both sides run from compiled modules, as they do after pip has installed them.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
        output = partial(subprocess.check_output, env=environment, input=SQUARE)
        for words in ("build 3", "verify", "wythoff 12 14"):
            what = f"`queensquare {words}`, to importing Flask, NumPy and marshmallow"
            ours = partial(timed, output, [COMMAND, *words.split()])
            compare(what, ours, partial(timed, output, LIBRARIES), rounds=15, most=1.75)

        def peak_mebibytes(words):
            return int(output([sys.executable, "-c", WEIGH, COMMAND, *words.split()])) / 1024

        small = peak_mebibytes("build 3")
        for words in ("build 10000", "build 10000 --json"):
            large = peak_mebibytes(words)
            what = f"Peak memory of `queensquare {words}`, above `build 3`"
            report(what, f"{large:.0f} MiB", f"{small:.0f} MiB", large - small, " MiB", most=32)
