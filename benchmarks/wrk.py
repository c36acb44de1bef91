"""Load from wrk."""

import re
import subprocess
import tempfile

from benchmarks.measure import program

POSITIONS = """request = function()
    return wrk.format("GET", "/wythoff/" .. math.random(1e6) .. "/" .. math.random(1e6))
end
"""
SUMMARY = """done = function(summary, latency)
    local e = summary.errors
    print("figures", summary.requests / summary.duration * 1e6, latency:percentile(99) / 1e6,
        e.connect + e.read + e.write + e.status + e.timeout)
end
"""


def wrk(url, script="", connections=64, seconds=1):
    """Requests a second, the 99th percentile in seconds, and how many failed."""
    with tempfile.NamedTemporaryFile("w") as file:
        print(script, SUMMARY, file=file, flush=True)
        command = [program("wrk"), "-t1", f"-c{connections}", f"-d{seconds}", "-s", file.name, url]
        printed = subprocess.check_output(command, text=True)
    return tuple(map(float, re.search("figures(.*)", printed)[1].split()))


def rate(url, script=""):
    per_second, _, failed = wrk(url, script)
    assert not failed, url
    return per_second
