"""From a caller's arguments to a `Question`: checked once, and scaled to whole numbers."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from queensquare.core import arguments
from queensquare.core.errors import NotApplicable, NotASquare, OverLimit
from queensquare.core.squares.construction.square import MagicSquare
from queensquare.core.squares.grid import Grid
from queensquare.core.squares.question import REQUIREMENTS, Numbers, Question
from queensquare.core.squares.rational import Number, Scale

PartialSquare = Sequence[Sequence[Number | None]] | Grid | MagicSquare

# What `numbers` may be. A caller cannot ask for "given": `start`, `step` and `values` imply it.
KINDS: tuple[Numbers, ...] = ("normal", "distinct", "any", "fractions")
# The searches work in 64 bits, and need room for sums and for cells larger than any clue.
LARGEST_CLUE = 10**12


def as_question(
    square: object,
    numbers: object,
    magic_constant: object,
    require: object,
    start: object,
    step: object,
    values: object,
) -> Question:
    """Check the arguments of `complete`, and make a question of them.

    If they name no kind of numbers, it is for the first kind to try: normal, or fractions if a
    clue or the sum is not whole.
    """
    kind = None if numbers is None else arguments.one_of(numbers, "numbers", KINDS)
    order, cells = _cells(square)
    if kind == "normal":
        cells = [cell or None for cell in cells]
    clues = [cell for cell in cells if cell is not None]
    sums = [] if magic_constant is None else [arguments.number(magic_constant, "magic_constant")]
    check_one_way(numbers, start, step, values)
    progression = start is not None or step is not None
    stated = _start_and_step(start, step) if progression else _values(values, cells)

    scale = Scale.of([*clues, *sums, *stated])
    given = list(map(scale.numerator, stated))
    if progression:
        given = [given[0] + k * given[1] for k in range(len(cells))]
    question = Question(
        order,
        tuple(None if cell is None else scale.numerator(cell) for cell in cells),
        _requirements(require, order),
        "given" if given else kind or ("normal" if scale.denominator == 1 else "fractions"),
        scale.numerator(sums[0]) if sums else None,
        tuple(sorted(given)),
        scale,
    )
    if max(map(abs, (*question.clues, *given, question.asked_sum or 0))) > LARGEST_CLUE:
        scaled = "" if scale.denominator == 1 else ", once multiplied by their common denominator"
        raise OverLimit(
            f"Clues, given numbers and the sum must lie within ±{LARGEST_CLUE}{scaled}.",
            limit_name="largest_clue",
            limit=LARGEST_CLUE,
        )
    return question


def check_one_way(numbers: object, start: object, step: object, values: object) -> None:
    """Refuse a call that says in more than one way which numbers to use."""
    ways = {"numbers": numbers, "values": values, "start": start, "step": step}
    used = [name for name, value in ways.items() if value is not None]
    if len(used) > 1 and used != ["start", "step"]:
        raise NotApplicable(
            f"{used[0]} and {used[1]} both say which numbers to use. Give only one of them.",
            parameter=used[0],
        )


def seconds(timeout: Any) -> float:
    """Check a timeout."""
    is_number = isinstance(timeout, Real) or isinstance(timeout, Decimal) and timeout.is_finite()
    if not is_number or isinstance(timeout, bool) or not 0 <= timeout < sys.maxsize:
        raise arguments.bad_argument("timeout", "a finite number of seconds, 0 or more", timeout)
    return float(timeout)


def _items(value: Any) -> list[Any] | None:
    """The value as a list, or None if it is not one. Text and mappings do not count as lists."""
    if isinstance(value, np.ndarray):
        value = value.tolist()  # a masked cell becomes None
    listable = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    return list(value) if listable else None


def _cells(square: Any) -> tuple[int, list[Number | None]]:
    rows = _items(square.cells() if isinstance(square, MagicSquare) else square) or []
    cells = []
    for row in rows or [None]:
        items = (_items(row) or []) if isinstance(row, Sequence | np.ndarray) else []
        if not items or len(items) != len(rows):
            raise NotASquare("A square has as many cells in each row as it has rows.")
        cells += items
    try:
        return len(rows), [None if c is None else arguments.number(c, "A cell") for c in cells]
    except NotApplicable as refusal:
        raise NotASquare(f"{refusal} A blank is None.") from None


def _requirements(require: object, order: int) -> frozenset[str]:
    names = filter(None, require.split(",")) if isinstance(require, str) else _items(require)
    if names is None:
        raise arguments.bad_argument("require", "a name or a list of names", require)
    required = frozenset(arguments.one_of(name, "require", REQUIREMENTS) for name in names)
    if "gnomon" in required and order != 4:
        raise NotApplicable(f"A gnomon square has order 4, not {order}.", parameter="require")
    return required


def _start_and_step(start: object, step: object) -> list[Number]:
    first = 1 if start is None else arguments.number(start, "start")
    return [first, 1 if step is None else arguments.step(step)]


def _values(values: object, cells: list[Number | None]) -> list[Number]:
    """All the numbers of the square, whether the clues were listed among them or not."""
    if values is None:
        return []
    if (items := _items(values)) is None:
        raise arguments.bad_argument("values", "a list of numbers", values)
    stated = [arguments.number(value, "values") for value in items]
    clues = [cell for cell in cells if cell is not None]
    if len(stated) not in (len(cells), blanks := len(cells) - len(clues)):
        raise NotApplicable(
            f"values must hold a number for each of the {len(cells)} cells or for each of the "
            f"{blanks} blanks, not {len(stated)} numbers.",
            parameter="values",
        )
    return stated if len(stated) == len(cells) else stated + clues
