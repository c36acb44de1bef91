"""Positions of Wythoff's game. A loop checks them: schemas would cost more than the solving."""

import re
from typing import Any

import msgspec

from queensquare.core.errors import Unreadable, quoted
from queensquare.formats.reading.encoding import as_utf8
from queensquare.settings import Settings

_SHAPE = 'The body must be {"positions": [{"a": 1, "b": 2}, [3, 4]]}, with options in the query.'
_DECODER = msgspec.json.Decoder(float_hook=str)  # so a float is refused just as it was written


def read_positions(body: bytes, settings: Settings) -> list[tuple[int, int]]:
    try:
        document = _decoded(as_utf8(body))
    except (msgspec.DecodeError, RecursionError) as error:
        why = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Unreadable(f"The JSON cannot be read: {why}. {_SHAPE}") from None
    items = document.get("positions") if type(document) is dict and len(document) == 1 else None
    if type(items) is not list:
        raise Unreadable(_SHAPE)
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
