"""Sets of different puzzles, each with numbers of its own. A seed always gives the same set."""

from collections.abc import Iterator
from dataclasses import dataclass

from queensquare.core import arguments, randomness
from queensquare.core.errors import NotApplicable
from queensquare.core.results import HoldsSquare
from queensquare.core.squares import puzzles
from queensquare.core.squares.construction.square import magic_square
from queensquare.core.squares.puzzles import Difficulty
from queensquare.core.squares.rational import Number

# After this many repeats in a row, few different puzzles can be left. Only order 3 runs out.
_MOST_REPEATS = 200


@dataclass(frozen=True)
class WorksheetPuzzle(HoldsSquare):
    order: int
    difficulty: Difficulty
    start: Number
    step: Number
    magic_constant: Number
    square: list[list[Number | None]]
    solution: list[list[Number]]


@dataclass(frozen=True)
class Worksheet:
    puzzles: list[WorksheetPuzzle]
    notes: list[str]


def worksheet(
    order: int,
    difficulty: Difficulty = "easy",
    *,
    count: int = 12,
    seed: int = 0,
    start: Number | range = 1,
    step: Number | range = 1,
) -> Worksheet:
    """Make a set of different puzzles, each with exactly one completion from its own numbers.

    Args:
        order, difficulty: as for `puzzle`.
        count: how many puzzles.
        seed: any integer. The same seed gives the same worksheet in every release.
        start, step: a puzzle's numbers are start, start + step and so on. Each is an exact number,
            or a range from which every puzzle draws its own.

    Returns:
        A `Worksheet`, whose `puzzles` each have a `square` and a `solution`. Its `notes` say so if
        a quarter or more of them repeat an answer.

    Raises:
        Refusal: where `puzzle` does, if a range is empty or the step is 0, and if there are not
            that many different puzzles.

    >>> [each.magic_constant for each in worksheet(3, count=2, start=10, step=10).puzzles]
    [150, 150]
    """
    order, difficulty = puzzles.checked_order_and_difficulty(order, difficulty)
    count = arguments.integer(count, "count", minimum=1)
    seed = arguments.integer(seed, "seed")
    start = start if isinstance(start, range) else arguments.number(start, "start")
    step = step if isinstance(step, range) else arguments.step(step)
    if isinstance(start, range) and not start:
        raise NotApplicable("The range for start must not be empty.", parameter="start")
    if isinstance(step, range) and not any(step):
        raise NotApplicable("The range for step must hold a number besides 0.", parameter="step")

    found: dict[object, WorksheetPuzzle] = {}
    seeds = _seeds(seed)
    while len(found) < count:
        made = (_puzzle(order, difficulty, next(seeds), start, step) for _ in range(_MOST_REPEATS))
        if (new := next((each for each in made if _clues(each) not in found), None)) is None:
            raise NotApplicable(
                f"Only {len(found)} different {difficulty} puzzles of order {order} were found. "
                "Ask for fewer, or give start or step a range.",
                parameter="count",
            )
        found[_clues(new)] = new
    answers = len({tuple(map(tuple, each.solution)) for each in found.values()})
    shared = (
        f"These {count} puzzles have only {answers} different answer{'s' * (answers > 1)}. "
        "For more, give them other numbers or a larger order."
    )
    return Worksheet(list(found.values()), [shared] if answers <= 0.75 * count else [])


def _clues(puzzle: WorksheetPuzzle) -> object:
    return tuple(map(tuple, puzzle.square))


def _seeds(seed: int) -> Iterator[int]:
    while True:
        seed = randomness.choice(seed, "next puzzle", 2**64)
        yield seed


def _puzzle(
    order: int, difficulty: Difficulty, seed: int, start: Number | range, step: Number | range
) -> WorksheetPuzzle:
    start, step = _drawn(start, seed, "start"), _drawn(step, seed, "step", skip_zero=True)
    # This square only supplies the notation and the sum. Its cells are never worked out.
    numbers = magic_square(order, start=start, step=step)
    first, stride = map(numbers.scale.numerator, (numbers.start, numbers.step))

    def renumbered(cell: int) -> Number:
        return numbers.scale.number(first + (cell - 1) * stride)

    # Renumbering keeps every line's equation, so the puzzle keeps its one completion.
    normal = magic_square(order, "random", seed=seed).cells()
    clues = puzzles.with_blanks(normal, difficulty, seed)
    return WorksheetPuzzle(
        order,
        difficulty,
        numbers.start,
        numbers.step,
        numbers.magic_constant,
        square=[[None if cell is None else renumbered(cell) for cell in row] for row in clues],
        solution=[[renumbered(cell) for cell in row] for row in normal.tolist()],
    )


def _drawn(choices: Number | range, seed: int, name: str, skip_zero: bool = False) -> Number:
    """A number chosen at random from a range, or the number itself if it is no range."""
    if not isinstance(choices, range):
        return choices
    size = choices.index(choices[-1]) + 1  # len() stops at 64 bits
    skipped = choices.index(0) if skip_zero and 0 in choices else size
    words = size.bit_length() // 64 + 2
    index = randomness.choice(seed, f"worksheet {name}", size - (skipped < size), words)
    return choices[index + (index >= skipped)]
