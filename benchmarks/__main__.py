"""Speed and memory, as ratios to a peer in the same run. Needs Linux, and all load is loopback."""

import argparse
from pathlib import Path

from benchmarks import (
    admitting,
    building,
    choosing,
    completing,
    deploying,
    load,
    marking,
    playing,
    reading,
    starting,
    verifying,
    writing,
)

SUITES = {
    "build": building.run,
    "write": writing.run,
    "read": reading.run,
    "verify": verifying.run,
    "mark": marking.run,
    "wythoff": playing.run,
    "complete": completing.run,
    "command": starting.run,
    "choose": choosing.run,
    "load": load.run,
    "admit": admitting.run,
    "deploy": deploying.run,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("suites", nargs="*", metavar="suite", help=f"of {', '.join(SUITES)}")
parser.add_argument("--csplib", type=Path, help="the folder of CSPLib problem 019's .dat files")
options = parser.parse_args()
if unknown := set(options.suites) - set(SUITES):
    parser.error(f"there is no suite {unknown.pop()}")

for name in options.suites or SUITES:
    print(f"\n## {name}\n\n| Measure | Ours | Peer | Result | Target |\n|---|---|---|---|---|")
    SUITES[name](options)
