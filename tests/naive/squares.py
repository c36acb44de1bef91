"""Magic squares by their definitions, in plain Python. Nothing here imports the package."""

from itertools import combinations, pairwise, permutations, product


def columns(square):
    return [list(column) for column in zip(*square, strict=True)]


def diagonals(square, offsets=(0,)):
    n = len(square)
    down = [[square[r][(k + r) % n] for r in range(n)] for k in offsets]
    return down + [[square[r][(k - 1 - r) % n] for r in range(n)] for k in offsets]


def cells(square):
    return [cell for row in square for cell in row]


def agree(groups):
    return len({sum(group) for group in groups}) == 1


def semi_magic(square):
    return agree(square + columns(square))


def magic(square):
    return agree(square + columns(square) + diagonals(square))


def distinct(square):
    return len(set(cells(square))) == len(square) ** 2


def normal(square):
    return sorted(cells(square)) == list(range(1, len(square) ** 2 + 1))


def pandiagonal(square):
    return magic(square) and agree(diagonals(square, range(len(square))))


def associative(square):
    return magic(square) and agree(zip(cells(square), reversed(cells(square)), strict=True))


def most_perfect(square):
    n = len(square)
    places = list(product(range(n), repeat=2))

    def at(r, c):
        return square[r % n][c % n]

    return (
        magic(square)
        and n % 4 == 0
        and agree([at(r, c), at(r, c + 1), at(r + 1, c), at(r + 1, c + 1)] for r, c in places)
        and agree([at(r, c), at(r + n // 2, c + n // 2)] for r, c in places)
    )


def inner_squares(square):
    while len(square) >= 3:
        yield square
        square = [row[1:-1] for row in square[1:-1]]


def bordered(square):
    return len(square) >= 3 and all(map(magic, inner_squares(square)))


def multimagic_degree(square):
    for power in range(1, 9):
        if not magic([[cell**power for cell in row] for row in square]):
            return power - 1
    return 8


def progression(square):
    values = sorted(cells(square))
    steps = {high - low for low, high in pairwise(values)}
    return (values[0], min(steps)) if len(steps) == 1 and min(steps) > 0 else None


PROPERTIES = {
    check.__name__: check
    for check in (
        *(semi_magic, magic, distinct, normal),
        *(pandiagonal, associative, most_perfect, bordered),
    )
}


def walk(n, up, right):
    """1 in the middle of the top row, then move; down one when blocked."""
    square = [[0] * n for _ in range(n)]
    r, c = 0, n // 2
    for number in range(1, n * n + 1):
        square[r][c] = number
        ahead = (r - up) % n, (c + right) % n
        r, c = ((r + 1) % n, c) if square[ahead[0]][ahead[1]] else ahead
    return square


def terrace(n):
    """Count along the diagonals of a diamond, and slide each overhang n cells inwards."""
    square = [[0] * n for _ in range(n)]
    number = 0
    for run in range(n):
        r, c = n // 2 + run, run - n // 2
        for _ in range(n):
            number += 1
            square[r + n * (r < 0) - n * (r >= n)][c + n * (c < 0) - n * (c >= n)] = number
            r, c = r - 1, c + 1
    return square


def symmetries(square):
    for _ in range(4):
        square = columns(square[::-1])
        yield square
        yield columns(square)


def changed(square, changes):
    copy = [row[:] for row in square]
    for r, c, value in changes:
        copy[r][c] = value
    return copy


def fewest_changes(square):
    """1 if retyping a cell makes the square magic, 2 if an exchange does, else None."""
    n = len(square)
    places = list(product(range(n), repeat=2))
    for r, c in places:
        value = square[r][c] + sum(square[r - 1]) - sum(square[r])
        if magic(changed(square, [(r, c, value)])):
            return 1
    for (r, c), (y, x) in combinations(places, 2):
        if magic(changed(square, [(r, c, square[y][x]), (y, x, square[r][c])])):
            return 2
    return None


def can_be_made_magic(square):
    orders = list(permutations(range(len(square))))
    return any(
        magic([[square[r][c] for c in cols] for r in rows]) for rows in orders for cols in orders
    )


def completions(partial, values, constant):
    """Every magic filling with distinct values, by backtracking in reading order."""
    n = len(partial)
    square = [row[:] for row in partial]
    blanks = [(r, c) for r in range(n) for c in range(n) if square[r][c] is None]

    def fill(blanks, unused):
        for line in square + columns(square) + diagonals(square):
            total = sum(cell or 0 for cell in line)
            if total > constant or (None not in line and total != constant):
                return
        if not blanks:
            yield [row[:] for row in square]
            return
        r, c = blanks[0]
        for value in unused:
            square[r][c] = value
            yield from fill(blanks[1:], unused - {value})
        square[r][c] = None

    return list(fill(blanks, set(values) - set(cells(partial))))
