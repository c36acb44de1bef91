"""From a caller's arguments to a `Question`: checked once, and scaled to whole numbers."""

from collections.abc import Iterable, Mapping, Sequence
from math import isqrt
from typing import Any

import numpy as np

from queensquare.core import arguments
from queensquare.core.errors import NotApplicable, NotASquare
from queensquare.core.squares.construction.square import MagicSquare
from queensquare.core.squares.grid import Grid
from queensquare.core.squares.question import REQUIREMENTS, Numbers, Question, kinds
from queensquare.core.squares.question.contradictions import contradictions
from queensquare.core.squares.rational import Number, Scale

PartialSquare = Sequence[Sequence[Number | None]] | Grid | MagicSquare
Clues = PartialSquare | Sequence[Number | None]

# What `numbers` may be. A caller cannot ask for "given": `start`, `step` and `values` imply it.
KINDS: tuple[Numbers, ...] = tuple(name for name in kinds.KINDS if name and name != "given")


def ask(*, order: int | None = None, clues: Clues | None = None, **rest: Any) -> Question:
    """The question for `verify_all` to mark answers against. It takes the arguments of `verify`.

    Raises:
        NotApplicable: if an argument is invalid, or rules out another. Its fact `parameter` names
            the argument.
    """
    order = 0 if order is None else arguments.integer(order, "order", minimum=1)
    question = as_question(order, [] if clues is None else _clues(clues, order), **rest)
    for parameter, why in contradictions(question):
        raise NotApplicable(f"No answer can be correct. {why}", parameter=parameter)
    return question


def as_question(
    order: int,
    cells: list[Number | None],
    *,
    numbers: object = None,
    magic_constant: object = None,
    require: object = (),
    start: object = None,
    step: object = None,
    values: object = None,
) -> Question:
    """Check each argument. If `order` is 0, the cells or the values settle it, if there are any."""
    kind = None if numbers is None else arguments.one_of(numbers, "numbers", KINDS)
    if kind == "normal":
        cells = [cell or None for cell in cells]
    clues = [cell for cell in cells if cell is not None]
    sums = [] if magic_constant is None else [arguments.number(magic_constant, "magic_constant")]
    check_one_way(numbers, start, step, values)
    progression = [] if start is None and step is None else _start_and_step(start, step)
    order = order or isqrt(len(cells))
    given = [] if values is None else _values(values, order, clues)
    order = order or isqrt(len(given))

    scale = Scale.of([*clues, *sums, *progression, *given])
    return Question(
        order,
        tuple(None if cell is None else scale.numerator(cell) for cell in cells),
        _requirements(require, order),
        "given" if given or progression else kind,
        scale.numerator(sums[0]) if sums else None,
        tuple(sorted(map(scale.numerator, given))),
        tuple(map(scale.numerator, progression)),
        scale,
    )


def check_one_way(numbers: object, start: object, step: object, values: object) -> None:
    """Refuse a call that says in more than one way which numbers to use."""
    ways = {"numbers": numbers, "values": values, "start": start, "step": step}
    used = [name for name, value in ways.items() if value is not None]
    if len(used) > 1 and used != ["start", "step"]:
        raise NotApplicable(
            f"{used[0]} and {used[1]} both say which numbers to use. Give only one of them.",
            parameter=used[0],
        )


def _items(value: Any) -> list[Any] | None:
    """The value as a list, or None if it is not one. Text and mappings do not count as lists."""
    if isinstance(value, np.ndarray):
        value = value.tolist()  # a masked cell becomes None
    listable = isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
    return list(value) if listable else None


def cells_of(square: Any) -> list[Number | None]:
    """The cells of a square with blanks, in reading order."""
    rows = _items(square.cells() if isinstance(square, MagicSquare) else square) or []
    cells = []
    for row in rows or [None]:
        items = (_items(row) or []) if isinstance(row, Sequence | np.ndarray) else []
        if not items or len(items) != len(rows):
            raise NotASquare("A square has as many cells in each row as it has rows.")
        cells += items
    try:
        return [None if c is None else arguments.number(c, "A cell") for c in cells]
    except NotApplicable as refusal:
        raise NotASquare(f"{refusal} A blank is None.") from None


def _clues(clues: Any, order: int) -> list[Number | None]:
    """The cells of the puzzle, which come in rows or in one flat list."""
    if (items := _items(clues.cells() if isinstance(clues, MagicSquare) else clues)) is None:
        raise arguments.bad_argument("clues", "a list of cells or of rows", clues)
    if items and _items(items[0]) is not None:
        try:
            items = cells_of(items)
        except NotASquare as refusal:
            raise NotApplicable(f"clues must be a square. {refusal}", parameter="clues") from None
    _check_length("clues", len(items), order, "a number or a blank")
    return [None if item is None else arguments.number(item, "clues") for item in items]


def _check_length(parameter: str, length: int, order: int, item: str, otherwise: str = "") -> None:
    if not length or length != (order or isqrt(length)) ** 2:
        cells = f"of the {order**2} cells" if order else "cell of a square (9, 16, 25 and so on)"
        raise NotApplicable(
            f"{parameter} must hold {item} for each {cells}{otherwise}, but it has {length}.",
            parameter=parameter,
        )


def _requirements(require: object, order: int) -> frozenset[str]:
    names = filter(None, require.split(",")) if isinstance(require, str) else _items(require)
    if names is None:
        raise arguments.bad_argument("require", "a name or a list of names", require)
    required = frozenset(arguments.one_of(name, "require", REQUIREMENTS) for name in names)
    if "gnomon" in required and order not in (0, 4):
        raise NotApplicable(f"A gnomon square has order 4, not {order}.", parameter="require")
    return required


def _start_and_step(start: object, step: object) -> list[Number]:
    first = 1 if start is None else arguments.number(start, "start")
    return [first, 1 if step is None else arguments.step(step)]


def _values(values: object, order: int, clues: list[Number]) -> list[Number]:
    """All the numbers of the square, whether the clues were listed among them or not."""
    if (items := _items(values)) is None:
        raise arguments.bad_argument("values", "a list of numbers", values)
    stated = [arguments.number(value, "values") for value in items]
    if clues and len(stated) == order**2 - len(clues):
        return stated + clues
    or_blanks = f" or for each of the {order**2 - len(clues)} blanks" if clues else ""
    _check_length("values", len(stated), order, "a number", or_blanks)
    return stated
