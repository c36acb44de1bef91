"""Wythoff's game by its rules alone. Nothing here imports the package."""

from functools import cache
from itertools import count


def moves(a, b):
    return (
        [(x, b) for x in range(a)]
        + [(a, y) for y in range(b)]
        + [(a - k, b - k) for k in range(1, min(a, b) + 1)]
    )


@cache
def tablebase(size, misere):
    """(whether the player to move wins, remoteness) for each position, by backward induction."""
    table = {}
    for a in range(size + 1):
        for b in range(size + 1):
            after = [table[move] for move in moves(a, b)]
            if losses := [turns for wins, turns in after if not wins]:
                table[a, b] = True, 1 + min(losses)
            elif after:
                table[a, b] = False, 1 + max(turns for _, turns in after)
            else:
                table[a, b] = misere, 0
    return table


def grundy(size):
    table = {}
    for a in range(size):
        for b in range(size):
            reached = {table[move] for move in moves(a, b)}
            table[a, b] = next(value for value in count() if value not in reached)
    return table


def least_unused_pairs(how_many):
    pairs, used, least = [], set(), 0
    for difference in range(how_many):
        while least in used:
            least += 1
        pairs.append((least, least + difference))
        used.update(pairs[-1])
    return pairs


def is_losing_pair(a, b):
    """Whether a = ⌊(b - a)φ⌋, by the sign of x² - xd - d² on either side of the root dφ."""
    x, d = min(a, b), abs(a - b)
    return (x, d) == (0, 0) or x * x - x * d - d * d < 0 < (x + 1) ** 2 - (x + 1) * d - d * d


def fibonacci_value(digits):
    total, value, after = 0, 1, 2
    for digit in reversed(digits):
        total += value * int(digit)
        value, after = after, value + after
    return total
