"""Each construction taught in steps, as one would on paper.

A lesson takes the finished square and shows how it came about.
"""

import numpy as np

from queensquare.core.squares.construction import even, odd
from queensquare.core.squares.construction.figures import (
    Region,
    Step,
    from_digits,
    from_rows,
    only,
    step_showing,
    tiles,
)
from queensquare.core.squares.grid import Grid
from queensquare.core.squares.question.wording import listed


def _indexes(n: int) -> tuple[Grid, Grid]:
    return np.arange(n)[:, None], np.arange(n)[None, :]


def _many(count: int) -> str:
    """What follows "the first" or "the last". A count of 1 is not said."""
    return f" {count}" if count > 1 else ""


def _walk(square: Grid, move: str) -> list[Step]:
    n = len(square)
    return [
        step_showing("Write 1 in the middle of the top row.", Start=only(square, square == 1)),
        step_showing(
            f"Write each next number {move}. Off an edge, come back in at the opposite one.",
            The_move=only(square, square <= n),
        ),
        step_showing(
            f"After {n} the move lands on 1, so it is blocked. Write {n + 1} just below {n}.",
            First_blocked_move=only(square, square <= n + 1),
        ),
        step_showing(
            f"Go on in the same way, stepping down after every {n} numbers.", Square=square
        ),
    ]


def siamese(square: Grid) -> list[Step]:
    return _walk(square, "one up and one to the right")


def knight(square: Grid) -> list[Step]:
    return _walk(square, "a knight's move away: two up and one to the right")


def terrace(square: Grid) -> list[Step]:
    n = len(square)
    diamond = np.full((2 * n - 1, 2 * n - 1), None)
    run, place = _indexes(n)
    diamond[n - 1 + run - place, run + place] = n * run + place + 1
    edge, beyond = n // 2, n // 2 + n  # the frame's first row and column, and the first past it
    middle = diamond[edge:beyond, edge:beyond]
    return [
        step_showing(
            f"Write the numbers in {n} rising diagonals of {n}, so that they form a diamond. "
            f"Frame the middle {n}×{n} cells. A terrace of numbers overhangs each side.",
            Region(edge, edge, n, n, "Frame"),
            Region(0, edge + 1, edge, n - 2, "↓"),
            Region(edge + 1, 0, n - 2, edge, "→"),
            Region(edge + 1, beyond, n - 2, edge, "←"),
            Region(beyond, edge + 1, edge, n - 2, "↑"),
            Diamond=diamond,
        ),
        step_showing(
            "The frame has as many gaps as the terraces have numbers.",
            Inside_the_frame=middle,
        ),
        step_showing(
            f"Fold the terraces in: move each one {n} cells, into the gaps on the far side.",
            Terraces=only(square, middle != square),
            Square=square,
        ),
    ]


def lozenge(square: Grid) -> list[Step]:
    return [
        step_showing(
            "From the middle of the left side, write the odd numbers along the rising "
            "diagonals of a central diamond.",
            Odd_numbers=only(square, square % 2 == 1),
        ),
        step_showing(
            "Carry each diagonal on past the diamond, wrapping at the edges, with the even "
            "numbers that it passed over. They fill the corners.",
            Even_numbers=only(square, square % 2 == 0),
        ),
        step_showing("Lay the two over each other.", Square=square),
    ]


def diagonal(square: Grid) -> list[Step]:
    n = len(square)
    row, col = _indexes(n)
    on_diagonals = even.inner(row) == even.inner(col)
    return [
        step_showing(
            "Count the cells from 1 in reading order, but write a number only on the two "
            "diagonals of each 4×4 block.",
            *tiles(np.full((n // 4, n // 4), ""), 4),
            Counting_forwards=only(square, on_diagonals),
        ),
        step_showing(
            f"Count them again, backwards from {n * n}, and write in the other cells.",
            Counting_backwards=only(square, ~on_diagonals),
        ),
        step_showing("Lay the two over each other.", Square=square),
    ]


def lux(square: Grid) -> list[Step]:
    half, k = len(square) // 2, len(square) // 4
    small = odd.siamese(half, *_indexes(half))
    fours = np.array([[f"{4 * m - 3}–{4 * m}" for m in row] for row in small.tolist()])
    letters = np.array([[letter] * half for letter in "L" * (k + 1) + "U" + "X" * (k - 1)])
    exchanged = letters.copy()
    rows = [f"the top {k + 1} with L", "the next with U", f"the last{_many(k - 1)} with X"]
    exchanged[k, k], exchanged[k + 1, k] = "U", "L"
    return [
        step_showing(
            f"Build the Siamese square of order {half}. Each cell stands for a 2×2 block.",
            Representative_square=small,
        ),
        step_showing(
            "The cell that holds m gets the four numbers from 4m − 3 to 4m.",
            Four_numbers_each=fours,
        ),
        step_showing(
            f"Letter its rows: {listed(rows if k > 1 else rows[:2])}. Then exchange the centre L "
            "with the U below it, or the diagonals would miss the sum by 3.",
            Letters=letters,
            After_the_centre_exchange=exchanged,
        ),
        step_showing(
            "A letter gives the order in which a block's four numbers are written.",
            L=np.array([[4, 1], [2, 3]]),
            U=np.array([[1, 4], [2, 3]]),
            **({"X": np.array([[1, 4], [3, 2]])} if k > 1 else {}),
        ),
        step_showing("Write every block by its letter.", *tiles(exchanged, 2), Square=square),
    ]


def strachey(square: Grid) -> list[Step]:
    n = len(square)
    half, k = n // 2, n // 4
    exchanges = even.strachey_exchanges(n, *_indexes(n))
    marked = f"the first{_many(k)} column{'s' * (k > 1)}"
    marked += f" and the last{_many(k - 1)} column{'s' * (k > 2)}" if k > 1 else ""
    before = np.where(exchanges, np.roll(square, half, axis=0), square)
    return [
        step_showing(
            f"Build the Siamese square of order {half}.",
            Siamese_square=odd.siamese(half, *_indexes(half)),
        ),
        step_showing(
            f"Copy it into each quadrant, adding {half**2} at the bottom right, {2 * half**2} at "
            f"the top right and {3 * half**2} at the bottom left. The columns are now magic.",
            *tiles(np.array([[f"+{m * half**2}" for m in row] for row in ((0, 2), (3, 1))]), half),
            Quadrants=before,
        ),
        step_showing(
            f"Mark {marked}. In the middle row of each left quadrant, move the "
            f"mark{'s' * (k > 1)} one cell to the right.",
            Marked_cells=only(before, exchanges),
        ),
        step_showing(
            f"Exchange each marked cell of the top half with the one {half} rows below it.",
            Square=square,
        ),
    ]


def most_perfect(square: Grid) -> list[Step]:
    n = len(square)
    p, q = divmod(square - 1, n)
    return [
        step_showing(
            f"Write 0 to {n - 1} with the second half reversed, so that digits {n // 2} places "
            f"apart sum to {n - 1}.",
            Digits=p[:1],
        ),
        step_showing(
            f"{from_rows(n)} In both, all 2×2 blocks have the same sum.",
            p=p,
            q=q,
        ),
        from_digits(square),
    ]


def pandiagonal(square: Grid) -> list[Step]:
    n = len(square)
    if n % 2 == 0:
        return most_perfect(square)
    if n % 3:
        return knight(square)
    p, q = odd.knight_digits(n, *_indexes(n))
    return [
        step_showing(
            f"Walk by knight's moves, and write each number as {n} × p + q + 1. As 3 divides {n}, "
            "some lines meet only every third digit, and their sums are off.",
            Walk=odd.knight(n, *_indexes(n)),
            p=p,
            q=q,
        ),
        step_showing(
            "Relabel the digits, so that every third one has the same sum wherever you begin.",
            Old_and_new_digits=np.array([np.arange(n), odd.balanced(np.arange(n))]),
            New_p=odd.balanced(p),
            New_q=odd.balanced(q),
        ),
        from_digits(square),
    ]


_ODD_RING = (
    "For a ring of side m, put number m − 2 in the middle of the bottom side, m − 1 in the top "
    "left corner, m in the middle of the right side, and m + 1 in the top right corner. Then work "
    "outwards from the middles of the sides, smallest number first. Of the numbers below m − 2, "
    "the odd ones go up the left side, and the even ones go left along the bottom. Of those above "
    "m + 1, the odd ones go down the right side, and the even ones go right along the top."
)
_EVEN_RING = (
    "Put numbers 1 and 2 in the top left and top right corners. Each column between the corners "
    "then gets one number, from left to right, and so does each row, from top to bottom. If the "
    "ring's side is 6, 10, 14 and so on, the columns begin with 9 at the top and 3, 4 and 5 at "
    "the bottom, and the rows with 6 on the left, 7 and 8 on the right and 10 on the left. If it "
    "is 8, 12, 16 and so on, the columns begin with 7 and 8 at the top and 3, 4, 5 and 6 at the "
    "bottom, and the rows with 9 on the left, 10 and 11 on the right, 12 on the left, 13 on the "
    "right and 14 on the left. Write any other numbers in order: first in the columns, going top, "
    "bottom, bottom, top, and then in the rows, going right, left, left, right."
)


def bordered(square: Grid) -> list[Step]:
    n = len(square)
    row, col = _indexes(n)
    side = np.maximum(abs(2 * row - n + 1), abs(2 * col - n + 1)) + 1  # of each cell's ring
    core, added = 1 if n % 2 else 4, (n * n - side * side) // 2
    text = f"Put the middle number, {(n * n + 1) // 2}, in the centre."
    if core == 4:
        text = "Build the central 4×4 by the diagonal method."
        text += f" Add {n * n // 2 - 8} to each of its cells." if n > 4 else ""
    centre = step_showing(text, Centre=only(square, side <= core))
    if n == core:
        return [centre]
    small = (side > core) & (2 * square <= n * n)
    amounts = [str((n * n - m * m) // 2) for m in range(core + 2, n, 2)]
    adding = (
        f"Leave the outer ring as it is. Going out from the centre, add {listed(amounts)} to the "
        f"numbers of the {'other rings in turn' if amounts[1:] else 'other ring'}."
        if amounts
        else None
    )
    return [
        centre,
        step_showing(
            "Around it lie rings, each one cell thick. Fill half of each ring, counting from 1 in "
            f"each. {_ODD_RING if n % 2 else _EVEN_RING}",
            Half_of_each_ring=only(square - added, small),
        ),
        *([step_showing(adding, Small_numbers=only(square, small))] if adding else []),
        step_showing(
            f"Subtract each of a ring's numbers from {n * n + 1}, and write the result in the "
            "empty cell that faces it across the ring. A corner faces the opposite corner.",
            Square=square,
        ),
    ]


def matlab(square: Grid) -> list[Step]:
    n = len(square)
    if n % 4:
        return siamese(square) if n % 2 else strachey(square)
    last = step_showing(f"Subtract every cell from {n * n + 1}.", Complement=square)
    return [*diagonal(n * n + 1 - square), last]
