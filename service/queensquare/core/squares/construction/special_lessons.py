"""The lessons of `random`, `franklin` and `bimagic`. See `lessons` for what a lesson is."""

import numpy as np

from queensquare.core.squares.construction import bimagic as formula
from queensquare.core.squares.construction.figures import (
    Region,
    Step,
    from_digits,
    from_rows,
    only,
    step_showing,
)
from queensquare.core.squares.grid import Grid, normal_constant


def random(stages: list[Grid]) -> list[Step]:
    """This lesson takes the stages of the search, since the finished square does not show them."""
    square, n = stages[-1], len(stages[-1])
    if len(stages) == 1:
        text = (
            f"Order {n} has just {8 if n == 3 else '7,040'} normal magic squares, counting "
            "rotations and reflections. The seed picks one, and each is as likely as any other."
        )
        return [step_showing(text, Square=square)]
    shuffled, columns, rows, diagonal, _ = stages
    constant = int(square[0].sum())
    numbers = f"Take the numbers 1 to {n * n}."
    if remainder := constant - normal_constant(n):
        numbers += (
            f" Add 1 to each of the {n * remainder} largest. That leaves out "
            f"{n * (n - remainder) + 1}, and raises the sum of a line from {normal_constant(n)} "
            f"to {constant}."
        )
    return [
        step_showing(f"{numbers} Shuffle them into the grid.", Shuffled=shuffled),
        step_showing(
            f"Move cells within their rows, at random, until the first column sums to {constant}. "
            "Leave it alone, and do the same for each next column.",
            Magic_columns=columns,
        ),
        step_showing(
            "Treat the rows in the same way, moving cells within their columns only.",
            Magic_rows_and_columns=rows,
        ),
        step_showing(
            f"Reorder whole rows until the diagonal from the top left sums to {constant}.",
            One_magic_diagonal=diagonal,
        ),
        step_showing(
            "Reorder the rows and the columns alike, which keeps that diagonal's cells on it, "
            f"until the other diagonal sums to {constant} too.",
            Square=square,
        ),
    ]


def franklin(square: Grid) -> list[Step]:
    n = len(square)
    p, q = divmod(square - 1, n)
    row, col = np.ogrid[:n, :n]
    constant = normal_constant(n)
    return [
        step_showing(
            f"Write 0 to {n - 1} in fours: the two smallest that are left, then the two largest, "
            f"so that digits two places apart in a four sum to {n - 1}.",
            *(Region(0, left, 1, 4, "") for left in range(0, n, 4)),
            Digits=p[:1],
        ),
        step_showing(
            f"{from_rows(n)} In both, all half rows and half columns have the same sum, and so "
            "have all 2×2 blocks.",
            p=p,
            q=q,
        ),
        step_showing(
            f"A bent diagonal is a V that opens in any of four directions. In p and in q each "
            f"has a row's sum, so in the square each will sum to {constant}.",
            A_bent_diagonal_of_p=only(p, row == np.minimum(col, n - 1 - col)),
            A_bent_diagonal_of_q=only(q, row == np.minimum(col, n - 1 - col)),
        ),
        from_digits(square),
    ]


def bimagic(square: Grid) -> list[Step]:
    n = len(square)
    p, k = formula.ORDERS[n]
    places = range(2 * k - 1, -1, -1)
    rules = [
        [" ".join(map(str, a[::-1])), " ".join(map(str, b[::-1])), c]
        for a, b, c in reversed(formula.rules(n))
    ]
    digits = [" ".join(str(x // p**place % p) for place in places[k:]) for x in range(n)]
    return [
        step_showing(
            f"Number the rows and the columns from 0, and write each number as {k} digits in "
            f"base {p}.",
            Numbers_and_their_digits=np.array([range(n), digits]).T,
        ),
        step_showing(
            f"A cell has {2 * k} digits, each by a rule of its own. Multiply the row's digits by "
            "the rule's first list and the column's by its second. Add all these and the rule's "
            f"last number, and keep the remainder modulo {p}.",
            Rules=np.array(rules),
        ),
        step_showing(
            "Each rule gives a grid of digits. Along a row or a column, any two of the grids "
            "show every pair of digits equally often. So all these lines have one sum, and one "
            "sum of squares. The rules are chosen to give the diagonals those sums too.",
            **{f"Digit_worth_{p**place}": (square - 1) // p**place % p for place in places},
        ),
        step_showing(f"Read each cell's digits as a number in base {p}, and add 1.", Square=square),
    ]
