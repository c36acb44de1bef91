"""Each way to write a large square, beside plain JSON."""

from functools import partial

from benchmarks.measure import compare, curl
from tests import servers

ORDER = 4000
# Fractions and decimals have no target. Their rows show what they cost.
MOST = {"format=text": 2.5, "ints=string": 2.5, "step=0.25": None, "step=1/12": None}


def run(_options):
    with servers.service() as ours:
        url = f"{ours.url}/squares/{ORDER}"
        for query, most in MOST.items():
            what = f"Order {ORDER:,} with `{query}`, to JSON"
            compare(what, partial(curl, f"{url}?{query}"), partial(curl, url), most=most)
