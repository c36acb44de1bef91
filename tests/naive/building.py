"""The special constructions by their definitions. Nothing here imports the package."""

from itertools import product

from tests.naive.squares import columns


def is_franklins_kind(square):
    n, total = len(square), sum(square[0])
    for grid in (square, square[::-1], columns(square), columns(square)[::-1]):
        halves = [sum(row[left : left + n // 2]) for row in grid for left in (0, n // 2)]
        bent = [sum(grid[(r + min(c, n - 1 - c)) % n][c] for c in range(n)) for r in range(n)]
        if set(halves) != {total / 2} or set(bent) != {total}:
            return False
    blocks = {
        square[r][c] + square[r - 1][c] + square[r][c - 1] + square[r - 1][c - 1]
        for r, c in product(range(n), repeat=2)
    }
    return len(blocks) == 1


def franklin(n):
    unused, digits = list(range(n)), []
    while unused:
        digits += [unused.pop(0), unused.pop(0), unused.pop(), unused.pop()]
    p = [[n - 1 - digit if r % 2 else digit for digit in digits] for r in range(n)]
    return [[n * p[r][c] + p[c][r] + 1 for c in range(n)] for r in range(n)]


def prime_powers(low, high):
    """Without the primes themselves."""
    divisors = {n: [d for d in range(2, n + 1) if n % d == 0] for n in range(low, high + 1)}
    return [n for n, ds in divisors.items() if ds[1:] and all(d % ds[0] == 0 for d in ds)]


def gaps(square):
    """The differences between neighbours among the sorted cells."""
    ordered = sorted(cell for row in square for cell in row)
    return [b - a for a, b in zip(ordered, ordered[1:], strict=False)]
