"""Each way to write a large square, beside plain JSON."""

from functools import partial

from benchmarks.measure import compare, curl
from tests import servers

# Fractions and decimals have no target, and stop at order 1,000. Their rows show what they cost.
CASES = [
    (4000, "format=text", 2.5),
    (4000, "ints=string", 2.5),
    (1000, "step=0.25", None),
    (1000, "step=1/12", None),
]


def run(_options):
    with servers.service() as ours:
        for order, query, most in CASES:
            url = f"{ours.url}/squares/{order}"
            what = f"Order {order:,} with `{query}`, to JSON"
            compare(what, partial(curl, f"{url}?{query}"), partial(curl, url), most=most)
