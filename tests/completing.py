"""What the tests of completion share: seeded questions, and the check of an answer."""

import random
import re

from queensquare.core import complete, magic_square
from tests.naive import completion as twin
from tests.naive import squares as naive

PATIENT = 60  # seconds: these tests are about answers, not about speed


def numbers_of(n, result, options):
    """All n² numbers that the square must hold, or None if they are free."""
    if result.numbers not in ("normal", "given"):
        return None
    progression = [options.get("start", 1) + k * options.get("step", 1) for k in range(n * n)]
    return list(options.get("values", progression))


def checked(partial, **options):
    """The answer, with every solution checked against the definitions."""
    result = complete(partial, **{"timeout": PATIENT} | options)
    assert len(set(map(str, result.solutions))) == len(result.solutions)
    assert result.square == next(iter(result.solutions), None)
    assert (result.status == "solved") == bool(result.solutions)
    assert (result.status == "impossible") == bool(result.reason)
    for square in map(twin.exact, result.solutions):
        cells = sorted(naive.cells(square))
        assert twin.meets(square, options.get("require", ())) and twin.fits(partial, square)
        assert options.get("magic_constant") in (None, sum(square[0]))
        assert cells == sorted(numbers_of(len(square), result, options) or cells)
        assert result.numbers != "distinct" or (naive.distinct(square) and cells[0] > 0)
        assert result.numbers in ("fractions", "given", "pool") or all(
            c.denominator == 1 for c in cells
        )
    return result


def solved(partial, **options):
    result = checked(partial, **options)
    assert result.status == "solved"
    return result


def question(n, seed):
    """A few clues of up to 200, with any kind of numbers and requirement."""
    chance, options = random.Random(f"{n} {seed}"), {}
    numbers = chance.sample(range(1, chance.choice([n * n, n * n, 2 * n * n, 200]) + 1), n * n)
    kind = chance.choice([None, None, None, "distinct", "any", "fractions", "values", "step"])
    if kind == "values":
        numbers = [chance.randint(1, n * n) for _ in numbers]
        numbers[0] += -sum(numbers) % n
        options["values"] = numbers
    elif kind == "step":
        options |= {"start": chance.randint(-9, 9), "step": chance.choice([-2, 1, 3])}
        numbers = [
            options["start"] + k * options["step"] for k in chance.sample(range(n * n), n * n)
        ]
    else:
        tight = n * (n * n + 1) // 2 + chance.randint(0, 2 * n)
        options["numbers"] = kind
        options["magic_constant"] = chance.choice([None, None, tight, chance.randint(1, 200)])
    if chance.random() < 0.3:
        options["require"] = [
            chance.choice(["pandiagonal", "associative", "gnomon"][: 2 + (n == 4)])
        ]
    given = chance.sample(range(n * n), chance.randint(1, n + (n - 3) * 3))
    cells = [value if cell in given else None for cell, value in enumerate(numbers)]
    return [cells[top : top + n] for top in range(0, n * n, n)], options


def miscopied(n, seed):
    """A puzzle with half or more of its cells, one of which is a little off."""
    chance = random.Random(f"{n} {seed}")
    cells = naive.cells(magic_square(n, seed=seed).cells().tolist())
    given = chance.sample(range(n * n), chance.randint(n * n // 2, n * n - n))
    cells[given[0]] += chance.choice([-1, 1, 2, 10] if cells[given[0]] > 1 else [1, 6])
    cells = [value if cell in given else None for cell, value in enumerate(cells)]
    return [cells[top : top + n] for top in range(0, n * n, n)]


def shows_a_clash(reason):
    """Whether the reason names a place in the square, and the numbers that disagree."""
    names_a_place = re.search("row|column|diagonal|centre", reason)
    return bool(names_a_place) and len(re.findall(r"\d+", reason)) >= 2
