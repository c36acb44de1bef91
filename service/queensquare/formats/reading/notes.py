"""Accounting for what stands between the squares: each row gets a note, or is refused."""

from queensquare.core.errors import NotASquare, Unreadable, quoted
from queensquare.formats.reading.decoration import width
from queensquare.formats.reading.job import LEAST_ORDER, counted
from queensquare.formats.reading.roles import END_MARKS, Role
from queensquare.formats.reading.rows import Row
from queensquare.formats.reading.squares import Square

Item = Square | tuple[Role, Row]  # a square, or a row that is none of any

_MOST_NOTES = 20  # to a square


def squares_of(items: list[Item]) -> list[Square]:
    return [item for item in items if isinstance(item, Square)]


def with_notes(items: list[Item]) -> list[Square]:
    """The squares, each with notes on what stood above it; the last also on what stood below."""
    items = _with_order_one(items)
    if not (squares := squares_of(items)):
        raise _no_square(items)
    if len(squares) > 1 and all(len(square) == 1 for square in squares):
        lines = f"lines {squares[0].line} to {squares[-1].line}"
        raise NotASquare(f"Found {len(squares)} lone numbers on {lines}, which make no square.")
    _check_little_is_skipped(items, squares)
    passed = 0
    skipped: list[dict[str, None]] = [{} for _ in squares]
    is_first = True
    for item in items:
        if isinstance(item, Square):
            passed += 1
            continue
        (role, row), notes = item, skipped[min(passed, len(squares) - 1)]
        if role is Role.NUMBER:
            notes[f"Skipped {_meaning(row, squares, passed, is_first and not passed)}."] = None
            is_first = False
        elif role is Role.TEXT and len(notes) < _MOST_NOTES:
            notes[skipped_text(row, "above" if passed < len(squares) else "below")] = None
        elif row:
            what = "more text" if role is Role.TEXT else "ruled or empty lines"
            notes[f"Skipped {what}."] = None
    return [
        Square(square.rows, [*notes, *square.notes])
        for square, notes in zip(squares, skipped, strict=True)
    ]


def skipped_text(row: Row, where: str) -> str:
    return f"Skipped the text {where} the square: {quoted(str(row))}."


def _check_little_is_skipped(items: list[Item], squares: list[Square]) -> None:
    """Text with more cells than the squares have is more likely a square that went wrong."""
    least = min(LEAST_ORDER, *map(len, squares))
    texts = [item[1] for item in items if isinstance(item, tuple) and item[0] is Role.TEXT]
    texts = [row for row in texts if width(row) >= least]
    if sum(map(width, texts)) > max(sum(len(square) ** 2 for square in squares), 2):
        raise NotASquare(
            f"Most of the numbers stand among words and make no square, as on line "
            f"{texts[0].line}: {quoted(str(texts[0]))}."
        )


def _with_order_one(items: list[Item]) -> list[Item]:
    """Among squares with their order above them, the number under a 1 is a square of order 1."""
    pairs = zip(items, [*items[1:], None], strict=False)
    orders = [isinstance(below, Square) and _lone(item) == [len(below)] for item, below in pairs]
    if not any(orders):
        return items
    kept: list[Item] = []
    for item, is_order in zip(items, orders, strict=True):
        follows_one = bool(kept) and _lone(kept[-1]) == [1]
        if follows_one and isinstance(item, tuple) and _lone(item) and not is_order:
            item = Square([item[1].cut(-1)])
        kept.append(item)
    return kept


def _lone(item: Item) -> list[object]:
    return [*item[1].numbers()] if isinstance(item, tuple) and item[0] is Role.NUMBER else []


def _meaning(row: Row, squares: list[Square], passed: int, is_first: bool) -> str:
    """What a lone number is, with `passed` squares before it."""
    number, is_last = row.numbers()[0], passed == len(squares)
    if not is_last and number == len(squares[passed]):
        return "the line that gives the order"
    if is_last and number in END_MARKS:
        return "the line that marks the end"
    if len(row.numbers()) == 1:
        if is_first and number == len(squares):
            return "the line that gives the count"
        if not is_last and number == passed + 1:
            return "the line that numbers the square"
        beside = squares[max(passed - 1, 0) : passed + 1]
        if any(number == sum(square.rows[0].numbers()) for square in beside):
            return "the line that gives the sum"
    found = f"{counted(len(squares), 'square')}"
    found += "" if is_last else f", and the next is of order {len(squares[passed])}"
    raise NotASquare(
        f"The {number} on line {row.line} is no order, count or sum: the body has {found}.",
        index=passed,
    )


def _no_square(items: list[Item]) -> Unreadable:
    texts = (str(item[1]) for item in items if isinstance(item, tuple) and item[1])
    return Unreadable(
        f"The body has no table of numbers in decimal digits: it begins {quoted(next(texts, ''))}. "
        "Send JSON, a table as text, a spreadsheet or a .npy file."
    )
