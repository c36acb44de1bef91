"""The third step: part the rows into blocks, and account for what stands between the squares."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from queensquare.core.cancellation import checkpoint
from queensquare.core.errors import NotASquare, Unreadable, quoted
from queensquare.formats.reading import decoration, layouts
from queensquare.formats.reading.decoration import Role, Tagged
from queensquare.formats.reading.job import MARGIN, Job, counted
from queensquare.formats.reading.rows import EMPTY, Row
from queensquare.formats.reading.squares import Square

Item = Square | tuple[Role, Row]  # a square, or a row that is none of any

_COLUMN_CUTS = 2  # how often a part may be cut by columns again, which bounds the time
_MOST_NOTES = 20  # to a square
_END_MARKS = (0, -1)


def find_squares(rows: list[Row], job: Job) -> list[Square]:
    """A row such as "Sums: 15 15 15" is taken for a title first, and then for cells."""
    widths = list(map(decoration.width, rows))
    widest = max(widths, default=0)
    if widest == 1 or (sum(width > 2 for width in widths) == 1 and rows[-1]):
        job = replace(job, least_order=1)
    lenient = decoration.tagged(rows, widest, titles_have_numbers=True)
    try:
        return _with_notes(_items(lenient, job, _COLUMN_CUTS))
    except (NotASquare, Unreadable):
        strict = decoration.tagged(rows, widest, titles_have_numbers=False)
        if [role for role, _ in strict] == [role for role, _ in lenient]:
            raise
    return _with_notes(_items(strict, job, _COLUMN_CUTS))


def _items(block: Tagged, job: Job, column_cuts: int) -> list[Item]:
    """The block as one square, or else part by part."""
    checkpoint()
    rows = [row for role, row in block if role is Role.CELLS]
    others: list[Item] = [(role, row) for role, row in block if role is not Role.CELLS]
    if not rows:
        return others
    parts, cuts_left = _bands(block), column_cuts
    if len(parts) == 1 and column_cuts:
        parts, cuts_left = _columns(rows, job) or parts, column_cuts - 1
    if len(parts) == 1:
        return [*layouts.squares_in(rows, job)]

    whole: list[Square] = []
    refusal = None
    if cuts_left < column_cuts or sum(_has_cells(part) for part in parts) > 1:
        try:
            whole = layouts.squares_in(rows, job, several=False)
        except NotASquare as why:
            refusal = why.with_traceback(None)
    items: list[Item] = []
    count = 0
    try:
        for part in parts:
            items += (more := _items(part, job, cuts_left))
            job.check_count(count := count + len(_squares(more)))
    except NotASquare as why:
        if whole:
            return _around(whole[0], block)
        why.facts["index"] = count + int(str(why.facts.get("index", 0)))
        # Rows that are all parted from each other were meant as one grid.
        raise refusal if refusal and not count and len(parts) >= len(rows) else why from None
    if not whole:
        return items
    if count < 2 or len(whole[0]) in map(len, _squares(items)):  # a rule may part off a header
        return _around(whole[0], block)
    if any(EMPTY in row.kinds.lstrip(EMPTY) for row in rows):  # empty columns part squares
        return items
    if count == len(rows):  # n lines of n numbers are one square, however they are spaced
        return _around(whole[0], block)
    chosen = layouts.choose({"across the gaps": whole, "between them": _squares(items)}, job)
    return _around(whole[0], block) if chosen is whole else items


def _has_cells(block: Tagged) -> bool:
    return any(role is Role.CELLS for role, _ in block)


def _bands(block: Tagged) -> list[Tagged]:
    """Parted by titles and lone numbers if there are any, else by empty rows and rules."""
    parting = {role for role, _ in block} & {Role.TEXT, Role.NUMBER} or {Role.GAP}
    return [list(band) for _, band in groupby(block, lambda each: each[0] in parting)]


def _columns(rows: list[Row], job: Job) -> list[Tagged]:
    """Parted by empty columns; nothing if there are none."""
    if len(rows) < 2 or not any(EMPTY in row.kinds for row in rows):
        return []
    if max(map(len, rows)) > job.settings.max_body_order + MARGIN:
        return []
    spans = list(_spans(layouts.filled_columns({row.kinds for row in rows})))
    # Many narrow parts are no squares, and cutting them all out would take much memory.
    if len(spans) < 2 or 2 * len(spans) * len(rows) > sum(map(decoration.width, rows)) + MARGIN:
        return []
    parts = ([row.cut(*span).trimmed() for row in rows] for span in spans)
    widest = max(map(decoration.width, rows))
    return [decoration.tagged(part, widest, titles_have_numbers=False) for part in parts]


def _spans(cols: list[int]) -> Iterator[tuple[int, int]]:
    for _, group in groupby(enumerate(cols), lambda each: each[1] - each[0]):
        span = [col for _, col in group]
        yield span[0], span[-1] + 1


def _squares(items: list[Item]) -> list[Square]:
    return [item for item in items if isinstance(item, Square)]


def _around(square: Square, block: Tagged) -> list[Item]:
    first = next(k for k, (role, _) in enumerate(block) if role is Role.CELLS)
    return [*block[:first], square, *(each for each in block[first:] if each[0] is not Role.CELLS)]


def _with_notes(items: list[Item]) -> list[Square]:
    """The squares, each with notes on what stood above it; the last also on what stood below."""
    items = _with_order_one(items)
    if not (squares := _squares(items)):
        raise _no_square(items)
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
            where = "above" if passed < len(squares) else "below"
            notes[f"Skipped the text {where} the square: {quoted(str(row))}."] = None
        elif row:
            notes[
                "Skipped more text." if role is Role.TEXT else "Skipped ruled or empty lines."
            ] = None
    return [
        Square(square.rows, [*notes, *square.notes])
        for square, notes in zip(squares, skipped, strict=True)
    ]


def _check_little_is_skipped(items: list[Item], squares: list[Square]) -> None:
    """Text with more cells than the squares have is more likely a square that went wrong."""
    least = min(Job.least_order, *map(len, squares))
    texts = [item[1] for item in items if isinstance(item, tuple) and item[0] is Role.TEXT]
    texts = [row for row in texts if decoration.width(row) >= least]
    if sum(map(decoration.width, texts)) > max(sum(len(square) ** 2 for square in squares), 2):
        raise NotASquare(
            f"Most of the numbers stand among words and make no square, as on line "
            f"{texts[0].line}: {quoted(str(texts[0]))}."
        )


def _with_order_one(items: list[Item]) -> list[Item]:
    """A lone number is a square if there is no other, or if its order stands above it."""
    pairs = zip(items, [*items[1:], None], strict=False)
    orders = [isinstance(below, Square) and _lone(item) == [len(below)] for item, below in pairs]
    if not any(orders):
        is_alone = not _squares(items) and sum(len(_lone(item)) for item in items) == 1
        return [_as_square(item) if is_alone else item for item in items]
    kept: list[Item] = []
    for item, is_order in zip(items, orders, strict=True):
        follows_one = bool(kept) and _lone(kept[-1]) == [1]
        kept.append(_as_square(item) if follows_one and not is_order else item)
    return kept


def _as_square(item: Item) -> Item:
    return Square([item[1].cut(-1)]) if isinstance(item, tuple) and _lone(item) else item


def _lone(item: Item) -> list[object]:
    return [*item[1].numbers()] if isinstance(item, tuple) and item[0] is Role.NUMBER else []


def _meaning(row: Row, squares: list[Square], passed: int, is_first: bool) -> str:
    """What a lone number is, with `passed` squares before it."""
    number, is_last = row.numbers()[0], passed == len(squares)
    if not is_last and number == len(squares[passed]):
        return "the line that gives the order"
    if len(row.numbers()) == 1:
        if is_first and number == len(squares):
            return "the line that gives the count"
        if not is_last and number == passed + 1:
            return "the line that numbers the square"
        if is_last and number in _END_MARKS:
            return "the line that marks the end"
        if any(
            number == sum(near.rows[0].numbers())
            for near in squares[max(passed - 1, 0) : passed + 1]
        ):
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
