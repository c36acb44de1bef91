"""Positions of Wythoff's game. A loop checks them: schemas would cost more than the solving."""

import re
from itertools import takewhile
from typing import Any

import msgspec

from queensquare.core.errors import Unreadable, quoted
from queensquare.formats.reading.parts import as_utf8
from queensquare.formats.reading.reading import Reading
from queensquare.formats.reading.rows.lines import rows_of_text
from queensquare.formats.reading.rows.row import Row
from queensquare.settings import Settings

_SHAPE = (
    'The body must be {"positions": [{"a": 1, "b": 2}, [3, 4]]}, that array alone, or text with a '
    "pair on each line. Options go in the query."
)
_MEANT_AS_JSON = re.compile(rb"\s*+(?:\{|\[\s*+[\[{])")
_DECODER = msgspec.json.Decoder(float_hook=str)  # so a float is refused just as it was written


def read_positions(body: bytes, settings: Settings) -> list[tuple[int, int]]:
    """The positions in JSON or text. Raises `Unreadable` or `OverLimit`."""
    try:
        text = as_utf8(body)
    except Unreadable as refusal:
        raise Unreadable(str(refusal).replace("It", "The body", 1)) from None
    items = _items(text, settings)
    settings.max_batch_positions.check(len(items), "The positions in a batch")

    bound, positions = 10**settings.max_bulk_digits, []
    for index, item in enumerate(items):
        if type(item) is dict and len(item) == 2 and "a" in item and "b" in item:
            a, b = item["a"], item["b"]
        elif type(item) is list and len(item) == 2:
            a, b = item
        else:
            raise Unreadable(
                f"positions[{index}] must have just a and b, or be [a, b].", index=index
            )
        if not (type(a) is type(b) is int and 0 <= a < bound and 0 <= b < bound):
            a, b = _pile(a, index, "a", settings), _pile(b, index, "b", settings)
        positions.append((a, b))
    return positions


def _items(text: bytes, settings: Settings) -> list[Any]:
    try:
        document = _decoded(text)
    except (msgspec.DecodeError, RecursionError) as error:
        if not _MEANT_AS_JSON.match(text):
            return _pairs(text, settings)
        why = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Unreadable(f"The JSON cannot be read: {why}. {_SHAPE}") from None
    items = document.get("positions") if type(document) is dict and len(document) == 1 else document
    if type(items) is not list:
        raise Unreadable(_SHAPE)
    return items


def _pairs(text: bytes, settings: Settings) -> list[list[str]]:
    """A pair on each line, or in the columns that a header calls a and b."""
    pairs: list[list[str]] = []
    count: str | None = None
    columns: list[int] = []
    reading = Reading(settings, settings.max_body_order, blanks=True)
    reading.spend(8 * text.count(b"\n"))  # a batch needs far fewer lines than a class's squares
    for row in rows_of_text(text, reading):
        pieces = list(takewhile(lambda piece: not piece.startswith("#"), _pieces(row)))
        if not any(pieces):
            continue
        if not pairs and not any(map(str.isdecimal, pieces)) and not re.search(r"\d", pieces[0]):
            names = [piece.lower() for piece in pieces]
            columns = [names.index(pile) for pile in "ab" if pile in names]
            continue
        if len(columns) == 2 and len(pieces) > max(columns):
            piles = [pieces[column] for column in columns]
        else:
            piles = list(filter(None, pieces))
        if len(piles) == 1 and not pairs and count is None and piles[0].isdecimal():
            count = piles[0]
        elif len(piles) != 2 or (
            row.separator == "," and re.fullmatch(r"0\d\d", piles[1])
        ):  # 1,000
            why = f"Line {row.line} must hold two piles, not {quoted(row.text)}."
            raise Unreadable(why, index=len(pairs))
        else:
            pairs.append(piles)
            settings.max_batch_positions.check(len(pairs), "The positions in a batch")
    if not pairs:
        raise Unreadable(_SHAPE)
    if count not in (None, str(len(pairs))):
        raise Unreadable(f"The first line counts {quoted(count)} pairs, but {len(pairs)} follow.")
    return pairs


def _pieces(row: Row) -> list[str]:
    """One for each of the line's fields."""
    pieces = row.pieces
    if row.prefix.startswith("#"):
        return []
    if row.prefix[-1:].isalnum():  # a name that ends in a number
        pieces[0] = f"{row.prefix} {pieces[0]}"
    return pieces


def _decoded(text: bytes) -> Any:
    try:
        return _DECODER.decode(text)
    except msgspec.ValidationError:
        # An integer too long for Python. Cut to one that is merely over the limit, it can be named.
        return _DECODER.decode(re.sub(rb"(?<!\d)(\d{4001})\d+", rb"\1", text))


def _pile(value: Any, index: int, pile: str, settings: Settings) -> int:
    name = f"positions[{index}].{pile}"
    if isinstance(value, list | dict):
        raise Unreadable(f"{name} must be an integer, not an array or an object.", index=index)
    text = value if isinstance(value, str) else msgspec.json.encode(value).decode()
    if not re.fullmatch("[0-9]+|-0+", text):
        wanted = (
            "at least 0" if re.fullmatch("-[0-9]+", text) else "an integer in the digits 0 to 9"
        )
        raise Unreadable(f"{name} must be {wanted}, not {quoted(text)}.", index=index)
    digits = text.lstrip("-0") or "0"
    settings.max_bulk_digits.check(
        len(digits), f"The digits in {name}", parameter=name, index=index
    )
    return int(digits)
