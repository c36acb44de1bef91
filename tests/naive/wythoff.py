"""Wythoff's game by its rules alone. Nothing here imports the package."""

from functools import cache
from itertools import count


def moves(a, b, tolerance=0):
    return (
        [(x, b) for x in range(a)]
        + [(a, y) for y in range(b)]
        + [
            (a - k, b - k - more)
            for more in range(-tolerance, tolerance + 1)
            for k in range(max(1, 1 - more), min(a, b - more) + 1)
        ]
    )


def is_move(here, to, tolerance=0):
    """For piles whose moves are too many to list."""
    fewer, more = sorted((here[0] - to[0], here[1] - to[1]))
    return min(to) >= 0 and more > 0 and (fewer == 0 or (fewer > 0 and more - fewer <= tolerance))


@cache
def tablebase(size, misere, tolerance=0):
    """(whether the player to move wins, remoteness) for each position, by backward induction."""
    table = {}
    for a in range(size + 1):
        for b in range(size + 1):
            after = [table[move] for move in moves(a, b, tolerance)]
            if losses := [turns for wins, turns in after if not wins]:
                table[a, b] = True, 1 + min(losses)
            elif after:
                table[a, b] = False, 1 + max(turns for _, turns in after)
            else:
                table[a, b] = misere, 0
    return table


def grade(table, here, to, tolerance=0):
    """By comparing the move with every other."""

    def worth(position):
        opponent_wins, turns = table[position]
        return (0, turns) if opponent_wins else (1, -turns)

    best = max(map(worth, moves(*here, tolerance)))
    return "best" if worth(to) == best else "blunder" if worth(to)[0] < best[0] else "inaccuracy"


@cache
def winning_moves_of_sum(games):
    """Each (index, position) that wins, by playing the whole sum out."""
    return [
        (index, to)
        for index, game in enumerate(games)
        for to in sorted(moves(*game))
        if not winning_moves_of_sum((*games[:index], to, *games[index + 1 :]))
    ]


@cache
def grundy(size):
    table = {}
    for a in range(size):
        for b in range(size):
            reached = {table[move] for move in moves(a, b)}
            table[a, b] = next(value for value in count() if value not in reached)
    return table


def least_unused_pairs(differences):
    pairs, used, least = [], set(), 0
    for difference in differences:
        while least in used:
            least += 1
        pairs.append((least, least + difference))
        used.update(pairs[-1])
    return pairs


def is_losing_pair(a, b):
    """Whether a = ⌊(b - a)φ⌋, by the sign of x² - xd - d² on either side of the root dφ."""
    x, d = min(a, b), abs(a - b)
    return (x, d) == (0, 0) or x * x - x * d - d * d < 0 < (x + 1) ** 2 - (x + 1) * d - d * d


def is_fraenkel_pair(a, b, misere, tolerance):
    """Whether the smaller pile is ⌊(αd + shift) / t⌋, where α is the root of x² + (t - 2)x - t."""
    t, x, d = tolerance + 1, min(a, b), abs(a - b)

    def side(pile):
        y = t * pile - (t - 2 if misere else 0)
        return -1 if y < 0 else y * y + (t - 2) * y * d - t * d * d

    return d % t == misere and side(x) <= 0 < side(x + 1)


def fibonacci_value(digits):
    total, value, after = 0, 1, 2
    for digit in reversed(digits):
        total += value * int(digit)
        value, after = after, value + after
    return total
