"""A teacher who marks an answer by the definitions. Nothing here imports the package."""

from fractions import Fraction

from tests.naive import squares


def uses_the_numbers(square, numbers=None, start=None, step=None, values=None):
    cells = sorted(map(Fraction, squares.cells(square)))
    whole = all(cell.denominator == 1 for cell in cells)
    if start is not None or step is not None:
        first, gap = Fraction(1 if start is None else start), Fraction(step or 1)
        values = [first + k * gap for k in range(len(cells))]
    if values is not None:
        return cells == sorted(map(Fraction, values))
    return {
        None: squares.distinct(square),
        "normal": squares.normal(square),
        "distinct": squares.distinct(square) and whole and cells[0] > 0,
        "any": whole,
        "fractions": True,
    }[numbers]


def gnomon(square):
    quadrants = [
        square[r][c : c + 2] + square[r + 1][c : c + 2]
        for r in ((0, 2) if len(square) == 4 else ())
        for c in (0, 2)
    ]
    return bool(quadrants) and squares.agree([square[0], *quadrants])


def faults(square, order=None, clues=None, magic_constant=None, require=(), **which_numbers):
    """The kinds of fault. `clues` is a flat list, and `values` has all n² numbers."""
    size = order**2 if order else len(clues or which_numbers.get("values") or ())
    if len(square) ** 2 != size if size else len(square) < 3:
        return ["order"]
    magic, tests = squares.magic(square), squares.PROPERTIES | {"gnomon": gnomon}
    kept = zip(clues or (), squares.cells(square), strict=bool(clues))
    found = {
        "clue": any(clue not in (None, cell) for clue, cell in kept),
        "numbers": not uses_the_numbers(square, **which_numbers),
        "magic": not magic,
        "constant": magic and magic_constant not in (None, sum(square[0])),
        "require": magic and not all(tests[name](square) for name in require),
    }
    return [kind for kind, has in found.items() if has]
