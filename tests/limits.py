"""For each limit, a request of a given size: its path and its body."""

import json

from queensquare.settings import Settings

# With require=pandiagonal, no search settles this in the time allowed.
ENDLESS = json.dumps([[5, 9, 70, 300, 11, *[None] * 19], *[[None] * 24] * 23]).encode()


def grid(n, cell=1):
    return json.dumps([[cell] * n] * n, separators=(",", ":"))


def square_of_bytes(size):
    """Only plain rows may fill a large body, so the spaces go into them."""
    n = max(size >> 16, 1)
    row = f"[{','.join('1' * n):>{size // n - 5}}]"
    return f"[{','.join([row] * n)}]".ljust(size)


def square_of_words(count):
    """In JSON a colon counts as a word, and so do 64 bytes."""
    colons = (count - 9) * 64 // 65
    return f'{{"square":[[1]],"x":"{":" * colons}"}}'.ljust(64 * (count - colons - 8))


def squares_to_test(cells):
    """Squares with that many cells in all that look like primes, and some 2s that need no test."""
    values = [49 + 30 * k for k in range(cells)] + [2] * (-cells % 25)
    rows = [values[k : k + 5] for k in range(0, len(values), 5)]
    return [rows[k : k + 5] for k in range(0, len(rows), 5)]


REQUESTS = {
    "max_side": lambda k: (f"/squares/{k}", None),
    "max_big_side": lambda k: (f"/squares/{k}?start={10**99}", None),
    "max_order": lambda k: (f"/squares/{k}?rows=0:2&cols=0:2", None),
    "max_seeded_order": lambda k: (f"/squares/{k}?rows=0:2&cols=0:2&seed=1", None),
    "max_picture_side": lambda k: (f"/squares/{k}?format=svg", None),
    "max_cell_digits": lambda k: ("/squares/verify", "9" * k),
    "max_body_bytes": lambda k: ("/squares/verify", square_of_bytes(k)),
    "max_body_words": lambda k: ("/squares/verify", square_of_words(k)),
    "max_body_order": lambda k: ("/squares/verify", grid(k)),
    "max_big_body_order": lambda k: ("/squares/verify", grid(k, 2**63).replace("8", "9", 1)),
    "max_batch_squares": lambda k: ("/squares/verify/batch", json.dumps([[[1, 2], [3, 4]]] * k)),
    "max_batch_primes": lambda k: ("/squares/verify/batch", json.dumps(squares_to_test(k))),
    "max_operations": lambda k: ("/squares/transform?ops=" + ",".join(["frenicle"] * k), "1"),
    "max_transform_order": lambda k: (f"/squares/transform?ops=compose:{k}", "1"),
    "max_catalog_page": lambda k: (f"/squares/4/catalog?kind=semi_magic&limit={k}", None),
    "max_complete_order": lambda k: ("/squares/complete", grid(k, None)),
    "max_pool": lambda k: (f"/squares/complete?pool={','.join(map(str, range(k)))}", grid(3, None)),
    "max_product_order": lambda k: ("/squares/verify?operation=product", grid(k, 10**99)),
    "max_solutions": lambda k: (f"/squares/complete?numbers=any&limit={k}", grid(4, None)),
    "max_search_seconds": lambda k: (f"/squares/complete?timeout={k}", grid(3, None)),
    "max_worksheet_puzzles": lambda k: (f"/squares/4/worksheet?count={k}&format=html", None),
    "max_pile_digits": lambda k: (f"/wythoff/{'9' * k}/{'8' * k}?explain=true", None),
    "max_bulk_digits": lambda k: (f"/wythoff/{'9' * k}/1/line", None),
    "max_line_moves": lambda k: (f"/wythoff/9999/8888/line?limit={k}", None),
    "max_batch_positions": lambda k: ("/wythoff/batch", json.dumps({"positions": [[5, 7]] * k})),
    "max_batch_bytes": lambda k: ("/wythoff/batch", '{"positions":[]}'.ljust(k)),
    "max_pairs": lambda k: (f"/wythoff/pairs?count={k}", None),
    "max_explained_pairs": lambda k: (f"/wythoff/pairs?count={k}&explain=true", None),
    "max_tolerance": lambda k: (f"/wythoff/pairs?tolerance={k}&count=19", None),
    "max_sum_games": lambda k: ("/wythoff/sum", json.dumps({"positions": [[500, 700]] * k})),
    "max_path_positions": lambda k: (
        "/wythoff/board?format=svg&path=" + ",".join(f"{a}:0" for a in reversed(range(k))),
        None,
    ),
    "max_board_side": lambda k: (f"/wythoff/board?a=0:{k}&b=0:{k}&show=remoteness", None),
    "max_grundy_pile": lambda k: (f"/wythoff/board?a={k}:{k + 1}&b={k}:{k + 1}&show=grundy", None),
}
# These turn a member of a verdict to null, and refuse nothing.
NULLING = {"max_multimagic_order": "multimagic_degree", "max_traits_order": "traits"}
NAMES = [name for name in vars(Settings()) if name.startswith("max_") and name not in NULLING]
