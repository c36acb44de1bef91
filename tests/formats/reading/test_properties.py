"""Any square reads back as itself or is refused, and no damage makes the reader fail."""

import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction

from queensquare.core.errors import Refusal
from tests.formats.reading import (
    test_forms,
    test_margins,
    test_refusals,
    test_several,
    workbooks,
)
from tests.formats.reading.bodies import SQUARE, encoded, read, read_all, read_blanks

TITLES = ["Magic square", "Order {n}", "{n} x {n}", "{n}", "# run 7 of 12", "Sums: 15 15 15", "A ="]
PREFIXES = ["  ", "{r} ", "row {r}: ", "12:00:0{r},123 INFO ", "> ", "[pid 77] - ", "[{r}] ", "| "]
SUFFIXES = [" ", ";", " # ok", " |", " = {total}", " (sum {total})", " \\\\"]


def decorated(square, chance, blank="", order=0):
    def some(options):
        return chance.choice(options) if chance.random() < 0.4 else ""

    n, separator = (
        order or len(square),
        chance.choice([",", ";", "\t", " ", "  ", " | ", ", ", " & "]),
    )
    cell, prefix, suffix = some(["{:>5}", '"{}"', "**{}**"]) or "{}", some(PREFIXES), some(SUFFIXES)
    brackets = some(["[{}]", "{{{}}},", "({})"]) or "{}"
    lines = [
        prefix.format(r=r)
        + brackets.format(
            separator.join(cell.format(blank if each is None else str(each)) for each in row)
        )
        + suffix.format(total=sum(filter(None, row)))
        for r, row in enumerate(square)
    ]
    above = [some(TITLES).format(n=n), some(["-----", separator.join("ABCDEFGHIJ"[:n])])]
    below = [some(["=====", "Sum: 34", "done in 0.25 s"])]
    return chance.choice(["\n", "\n", "\r\n", "\n\n"]).join(filter(None, above + lines + below))


def random_square(chance, n):
    most, over = chance.choice([99, 9999, 10**25]), chance.choice([1, 1, 1, 12])
    return [[Fraction(chance.randint(-most // 4, most), over) for _ in range(n)] for _ in range(n)]


def outcome(reader, body, expected):
    try:
        assert reader(body) == expected, body
    except Refusal:
        return "refused"
    return "read"


def test_any_square_in_any_decorations_is_itself_or_refused():
    chance, outcomes = random.Random(2), Counter()
    for _ in range(2500):
        square = random_square(chance, chance.choice([3, 3, 4, 4, 5, 6, 9, 10]))
        outcomes[outcome(read_all, decorated(square, chance), [square])] += 1
    assert outcomes["read"] > 19 * outcomes["refused"]


def test_any_puzzle_in_any_decorations_is_itself_or_refused():
    chance, outcomes = random.Random(3), Counter()
    for _ in range(1000):
        square = random_square(chance, chance.choice([3, 4, 5]))
        puzzle = [[None if chance.random() < 0.5 else cell for cell in row] for row in square]
        body = decorated(puzzle, chance, blank=chance.choice(["_", "?", "x", "NA", "□"]))
        outcomes[outcome(lambda body: read_blanks(body, "number")[0], body, puzzle)] += 1
    assert outcomes["read"] > 9 * outcomes["refused"]


def test_a_square_that_lost_a_cell_or_a_line_is_refused():
    chance = random.Random(4)
    for _ in range(1500):
        square = random_square(chance, n := chance.choice([3, 4, 5]))
        r, c = chance.randrange(n), chance.randrange(n)
        rest, shorter = square[:r] + square[r + 1 :], square[r][:c] + square[r][c + 1 :]
        mistyped = [*shorter[:c], None, *shorter[c:]]
        rows = chance.choice(
            [rest, [*rest[:r], shorter, *rest[r:]], [*rest[:r], mistyped, *rest[r:]]]
        )
        body = decorated(rows, chance, blank=chance.choice(["x", "1O", "five", "?"]), order=n)
        assert outcome(read_all, body, "a refusal") == "refused"


def test_damaged_files_are_read_or_refused():
    chance = random.Random(1)
    pairs = test_margins.WITH_SKIPS + test_refusals.REFUSED + test_several.BODIES
    bodies = [
        *test_forms.PLAIN,
        *test_forms.LITERALS,
        *test_forms.MARKUP,
        *(each[0] for each in pairs),
    ]
    bodies = [encoded(body) for body in bodies if len(body) < 999]
    bodies += [
        workbooks.xlsx(SQUARE),
        workbooks.ods(workbooks.ods_rows(SQUARE)),
    ] * 9
    squares = 0
    for _ in range(4000):
        body = chance.choice(bodies)
        for _ in range(chance.randint(1, 3)):
            donor, at = chance.choice(bodies), chance.randint(0, len(body))
            piece = donor[chance.randint(0, len(donor)) :][: chance.choice([0, 1, 1, 2, 9])]
            body = body[:at] + piece + body[at + chance.choice([0, 1, 1, 5, 999]) :]
        with suppress(Refusal):
            cells, _ = read(body)
            assert all(len(row) == len(cells) for row in cells), body
            squares += 1
        with suppress(Refusal):
            read_blanks(body)
    assert 100 < squares < 3000
