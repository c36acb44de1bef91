"""From a caller's arguments to a `Question`: checked once, and scaled to whole numbers."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import isqrt
from typing import Any

import numpy as np

from queensquare.core import arguments
from queensquare.core.errors import NotApplicable, NotASquare
from queensquare.core.results import HoldsSquare
from queensquare.core.squares.construction.square import MagicSquare
from queensquare.core.squares.grid import Grid, not_rows
from queensquare.core.squares.question import (
    OPERATIONS,
    REQUIREMENTS,
    SMALLEST_ORDER,
    Numbers,
    Question,
    kinds,
)
from queensquare.core.squares.rational import Number, Scale, as_text

PartialSquare = Sequence[Sequence[Number | None]] | Grid | MagicSquare | HoldsSquare
Clues = PartialSquare | Sequence[Number | None]

# What `numbers` may be. "given" and "pool" follow from the arguments that list the numbers.
KINDS: tuple[Numbers, ...] = tuple(k for k in kinds.KINDS if k and k not in ("given", "pool"))


def to_mark(*, order: int | None = None, clues: Clues | None = None, **rest: Any) -> Question:
    """From the arguments of `verify`, which need not give a grid or an order."""
    order = 0 if order is None else arguments.integer(order, "order", minimum=1)
    return as_question(order, [] if clues is None else _clues(clues, order), **rest)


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
    pool: object = None,
    operation: object = None,
    product: object = None,
) -> Question:
    """Check each argument. If `order` is 0, the cells or the values settle it, if there are any."""
    kind = None if numbers is None else arguments.one_of(numbers, "numbers", KINDS)
    if kind == "normal":
        cells = [cell or None for cell in cells]
    clues = [cell for cell in cells if cell is not None]
    sums = [] if magic_constant is None else [arguments.number(magic_constant, "magic_constant")]
    check_one_way(numbers, start, step, values, pool)
    progression = [] if start is None and step is None else _start_and_step(start, step)
    order = order or isqrt(len(cells))
    given = [] if values is None else _values(values, order, clues)
    order = order or isqrt(len(given))
    if pool is not None:
        kind, given = "pool", as_pool(pool, order or SMALLEST_ORDER)
    elif given or progression:
        kind = "given"

    scale = Scale.of([*clues, *sums, *progression, *given])
    question = Question(
        order,
        tuple(None if cell is None else scale.numerator(cell) for cell in cells),
        _requirements(require, order),
        kind,
        scale.numerator(sums[0]) if sums else None,
        tuple(sorted(map(scale.numerator, given))),
        tuple(map(scale.numerator, progression)),
        scale,
        multiplies(operation, magic_constant, product),
        None if product is None else arguments.integer(product, "product", minimum=1),
    )
    if question.multiplies:
        _check_factors(question)
    return question


def multiplies(operation: object, magic_constant: object, product: object) -> bool:
    """Whether the call asks for one product. It is refused if it also asks for one sum."""
    name = None if operation is None else arguments.one_of(operation, "operation", OPERATIONS)
    if name != "product" and product is None:
        return False
    if name == "sum" or magic_constant is not None:
        raise NotApplicable(
            "The lines have either one sum or one product. Ask for only one of them.",
            parameter="operation" if product is None else "product",
        )
    return True


def _check_factors(question: Question) -> None:
    """Refuse numbers of which no product square is made."""
    stated, scale = [*question.listed, *question.start_and_step[:1]], question.scale
    wrong = [question.written(k) for k in stated if k <= 0 or k % scale.denominator]
    if question.numbers == "primes":
        why = "Different primes never give two rows the same product."
    elif wrong or question.numbers == "fractions":
        why = f"A product square holds positive whole numbers, not {[*wrong, 'fractions'][0]}."
    else:
        return
    raise NotApplicable(why, parameter=question.numbers_parameter)


def as_pool(pool: object, order: int = 0) -> list[Number]:
    """Check that the pool has no repeats, and a number for each cell if the order is known."""
    if not (items := _items(pool)):
        raise arguments.bad_argument("pool", "a list of numbers that is not empty", pool)
    stated = [arguments.number(item, "pool") for item in items]
    [(commonest, times)] = Counter(stated).most_common(1)
    if times > 1:
        why = f"pool has {as_text(commonest)} more than once. To place repeats, use values."
        raise NotApplicable(why, parameter="pool")
    if len(stated) < order**2:
        raise NotApplicable(
            f"pool must hold at least {order**2} numbers, one for each cell, clues included, but "
            f"it has {len(stated)}.",
            parameter="pool",
        )
    return stated


def check_one_way(
    numbers: object, start: object, step: object, values: object, pool: object = None
) -> None:
    """Refuse a call that says in more than one way which numbers to use."""
    ways = {"numbers": numbers, "values": values, "pool": pool, "start": start, "step": step}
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


def _rows(square: Any) -> list[Any] | None:
    """As `_items`, but it also takes whatever NumPy can, such as a result that has a `square`."""
    if isinstance(square, MagicSquare):
        square = square.cells()
    elif hasattr(square, "__array__") and not isinstance(square, np.ndarray):
        square = np.asarray(square, dtype=object)
    return _items(square)


def cells_of(square: Any) -> list[Number | None]:
    """The cells of a square with blanks, in reading order."""
    if (rows := _rows(square)) is None:
        raise not_rows(square)
    cells = []
    for row in rows or [[]]:
        if not isinstance(row, Sequence | np.ndarray) or (items := _items(row)) is None:
            raise not_rows(rows)
        if not items or len(items) != len(rows):
            raise NotASquare("A square has as many cells in each row as it has rows.")
        cells += items
    try:
        return [None if c is None else arguments.number(c, "A cell") for c in cells]
    except NotApplicable as refusal:
        raise NotASquare(f"{refusal} A blank is None.") from None


def _clues(clues: Any, order: int) -> list[Number | None]:
    """The cells of the puzzle, which come in rows or in one flat list."""
    if (items := _rows(clues)) is None:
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
        why = f"A birthday square (gnomon) has order 4, not {order}."
        raise NotApplicable(why, parameter="require")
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
