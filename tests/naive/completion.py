"""Completions by their definitions, in plain Python. Nothing here imports the package."""

from collections import Counter
from fractions import Fraction
from itertools import product

from tests.naive import squares


def empty(n):
    return [[None] * n for _ in range(n)]


def exact(square):
    """Decimal arithmetic rounds, so all checks use fractions."""
    return [[None if cell is None else Fraction(cell) for cell in row] for row in square]


def fits(partial, square):
    pairs = zip(squares.cells(partial), squares.cells(square), strict=True)
    return all(clue in (None, cell) for clue, cell in pairs)


def lines(n, require=()):
    """Lists of cell numbers. Each holds its length's share of the magic constant."""
    numbered = [[r * n + c for c in range(n)] for r in range(n)]
    offsets = range(n) if "pandiagonal" in require else [0]
    found = numbered + squares.columns(numbered) + squares.diagonals(numbered, offsets)
    if "associative" in require:
        found += [[cell, n * n - 1 - cell] for cell in range((n * n + 1) // 2)]
    if "gnomon" in require:
        found += [[top, top + 1, top + 4, top + 5] for top in (0, 2, 8, 10)]
    return found


def meets(square, require=()):
    cells = squares.cells(exact(square))
    means = {sum(cells[i] for i in line) / len(line) for line in lines(len(square), require)}
    return len(means) == 1


def arrangements(partial, numbers, require=()):
    """Every way to place all n² numbers, which may repeat, by backtracking in reading order."""
    n, cells = len(partial), squares.cells(partial)
    unused, every = Counter(numbers), lines(n, require)
    unused.subtract(cell for cell in cells if cell is not None)

    def fill():
        for line in every:
            held = [cells[i] for i in line]
            if None not in held and sum(held) * n * n != sum(numbers) * len(line):
                return
        if None not in cells:
            yield [cells[top : top + n] for top in range(0, n * n, n)]
            return
        blank = cells.index(None)
        for value in +unused:
            cells[blank] = value
            unused[value] -= 1
            yield from fill()
            unused[value] += 1
        cells[blank] = None

    return [] if min(unused.values()) < 0 else sorted(fill())


def order_three(reach):
    """Every magic 3×3 with a centre and steps up to `reach`, by Lucas's formula."""
    for c, a, b in product(range(-reach, reach + 1), repeat=3):
        yield [[c + a, c - a - b, c + b], [c - a + b, c, c + a - b], [c - b, c + a + b, c - a]]


def forced(n, cells, constant, require=()):
    """The blanks, and under "sum" the constant, that the line equations settle. None if the
    equations contradict each other."""
    keys = [i for i, cell in enumerate(cells) if cell is None] + ["sum"] * (constant is None)
    rows = []
    for line in lines(n, require):
        share = Fraction(len(line), n)
        need = share * (constant or 0) - sum(cells[i] or 0 for i in line)
        rows.append(
            [-share if key == "sum" else Fraction(line.count(key)) for key in keys] + [need]
        )
    done = {}
    for column, key in enumerate(keys):
        if pivot := next((row for row in rows if row[column]), None):
            rows.remove(pivot)
            pivot = [entry / pivot[column] for entry in pivot]
            for row in (*rows, *done.values()):
                row[:] = [a - row[column] * b for a, b in zip(row, pivot, strict=True)]
            done[key] = pivot
    if any(row[-1] for row in rows):
        return None
    return {key: row[-1] for key, row in done.items() if sum(map(bool, row[:-1])) == 1}
