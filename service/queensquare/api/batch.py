"""The body of a batch. A loop checks it: nested schemas would cost more than the solving."""

from typing import Any

import msgspec
from marshmallow import ValidationError

from queensquare.api.limits import settings
from queensquare.api.wythoff_schemas import BULK_PILE
from queensquare.core.errors import OverLimit, Unreadable
from queensquare.formats.reading.encoding import as_utf8

_SHAPE = 'The body must be {"positions": [{"a": 1, "b": 2}, [3, 4]]}, with options in the query.'


def read_positions(body: bytes) -> list[tuple[int, int]]:
    try:
        document = msgspec.json.decode(as_utf8(body))
    except (msgspec.DecodeError, RecursionError) as error:
        why = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Unreadable(f"The JSON cannot be read: {why}. {_SHAPE}") from None
    items = document.get("positions") if type(document) is dict and len(document) == 1 else None
    if type(items) is not list:
        raise Unreadable(_SHAPE)
    settings().check("max_batch_positions", len(items), "The positions in a batch")

    bound, positions = 10 ** settings().max_bulk_digits, []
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
            a, b = _pile(a, index, "a"), _pile(b, index, "b")
        positions.append((a, b))
    return positions


def _pile(value: Any, index: int, pile: str) -> int:
    name = f"positions[{index}].{pile}"
    if isinstance(value, list | dict):
        raise Unreadable(f"{name} must be an integer, not an array or an object.", index=index)
    text = value if isinstance(value, str) else msgspec.json.encode(value).decode()
    try:
        return BULK_PILE.deserialize(text, name)
    except ValidationError as error:
        raise Unreadable(f"{name} {error.args[0]}.", index=index) from None
    except OverLimit as refusal:
        refusal.facts["index"] = index
        raise
