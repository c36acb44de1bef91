"""Exact and strict marshmallow fields. Its own would read 1.5 as 1, and "1_0" as 10."""

import re
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, TypeVar

from marshmallow import ValidationError, fields
from msgspec import Struct

from queensquare.api.http.state import settings
from queensquare.core.errors import OverLimit, Unreadable, quoted
from queensquare.core.squares.rational import Number, as_text
from queensquare.formats.reading import parse_number
from queensquare.formats.writing.integers import LARGEST_SAFE, Ints, needs_strings
from queensquare.settings import Limit, Settings

T = TypeVar("T")
Name = TypeVar("Name", bound=str)
LimitOf = Callable[[Settings], Limit]

_INTEGER = re.compile(r"(-?)0*?(0|[1-9][0-9]*)")
_DECIMAL = re.compile(r"([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[-+]?[0-9]+)?")


class StrictInteger(fields.Field[int]):
    """An integer in ASCII digits. `limit` bounds its value, or `digits` its length."""

    def __init__(
        self,
        minimum: int | None = 0,
        limit: LimitOf | None = None,
        digits: LimitOf | None = None,
        **options: Any,
    ) -> None:
        if limit and isinstance(default := options.get("load_default"), int):
            options["load_default"] = lambda: min(default, int(limit(settings())))
        super().__init__(**options)
        self.minimum, self.limit, self.digits = minimum, limit, digits

    def _deserialize(self, value: Any, attr: str | None, data: Any, **_: Any) -> int:
        if not (match := _INTEGER.fullmatch(value)):
            raise ValidationError(f"must be an integer in the digits 0 to 9, not {quoted(value)}")
        sign, digits = match.groups()
        # The length comes first, because converting a long number is slow, or refused by Python.
        if self.digits and not (sign and self.minimum is not None):
            self.digits(settings()).check(len(digits), f"The digits in {attr}", parameter=attr)
            number = int(sign + digits)
        else:
            number = int(sign + digits[:20])
        if self.minimum is not None and number < self.minimum:
            raise ValidationError(f"must be at least {self.minimum}, not {quoted(value)}")
        if self.limit:
            self.limit(settings()).check(number, str(attr), parameter=attr)
        elif not self.digits and number > LARGEST_SAFE:
            facts = {"parameter": attr, "limit_name": f"largest_{attr}", "limit": LARGEST_SAFE}
            raise OverLimit(f"{attr} must be at most {LARGEST_SAFE}.", **facts)
        return number


class Rational(fields.Field[Number]):
    """An integer, a fraction or a decimal, of a cell's size. Its type keeps its notation."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **_: Any) -> Number:
        try:
            return parse_number(value, settings().max_cell_digits)
        except Unreadable as refusal:
            why = str(refusal).removesuffix(".")
            raise ValidationError(f"must be a number such as 3, 0.25 or 3/4. {why}") from None
        except OverLimit as refusal:
            refusal.facts["parameter"] = attr
            raise


def not_zero(step: Number | range) -> None:
    """Validate a step. A range of steps is refused only if it holds nothing but 0."""
    if step in (0, range(1)):
        raise ValidationError("must not be 0")


class Span(fields.Field[range]):
    """`2:5` is 2, 3, 4."""

    def __init__(self, end: StrictInteger, **options: Any) -> None:
        super().__init__(**options)
        self.end = end

    def _deserialize(self, value: Any, attr: str | None, data: Any, **_: Any) -> range:
        if not re.fullmatch("[0-9]+:[0-9]+", value):
            raise ValidationError(f"must be a range such as 2:5, not {quoted(value)}")
        start, stop = (self.end.deserialize(end, attr) for end in value.split(":"))
        if start >= stop:
            raise ValidationError(f"must end after it starts, unlike {quoted(value)}")
        return range(start, stop)


class Seconds(fields.Field[float]):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **_: Any) -> float:
        if not _DECIMAL.fullmatch(value) or not float(value):
            raise ValidationError(f"must be a number of seconds above 0, not {quoted(value)}")
        settings().max_search_seconds.check(float(value), str(attr), parameter=attr)
        return float(value)


class Choice(fields.Field[Name]):
    """One of some names, in any letter case and with hyphens for underscores."""

    def __init__(self, names: Iterable[Name], **options: Any) -> None:
        super().__init__(**options)
        self.names = {name.lower(): name for name in names}

    def _deserialize(self, value: Any, attr: str | None, data: Any, **_: Any) -> Name:
        if value.isascii() and (name := self.names.get(value.lower().replace("-", "_"))):
            return name
        known = ", ".join(self.names.values())
        raise ValidationError(f"must be one of {known}, not {quoted(value)}")


class Flag(fields.Field[bool]):
    def __init__(self) -> None:
        super().__init__(load_default=False)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **_: Any) -> bool:
        if value.lower() not in ("true", "false", "1", "0"):
            raise ValidationError(f"must be true, false, 1 or 0, not {quoted(value)}")
        return value.lower() in ("true", "1")


class CommaSeparated(fields.Field[tuple[T, ...]]):
    def __init__(self, item: fields.Field[T], **options: Any) -> None:
        super().__init__(**options)
        self.item = item

    def _deserialize(self, value: Any, attr: str | None, data: Any, **_: Any) -> tuple[T, ...]:
        return tuple(self.item.deserialize(part.strip(), attr) for part in value.split(","))


class Parsed(fields.Field[T]):
    """Text in a notation of the core's, whose refusal then makes the parameter malformed."""

    def __init__(self, parse: Callable[[str], T], **options: Any) -> None:
        super().__init__(**options)
        self.parse = parse

    def _deserialize(self, value: Any, attr: str | None, data: Any, **_: Any) -> T:
        try:
            return self.parse(value)
        except ValueError as refusal:
            raise ValidationError(f"is malformed. {str(refusal).removesuffix('.')}") from None


# The `ints` parameter of the request whose answer is being dumped.
INTS: ContextVar[Ints] = ContextVar("ints", default="auto")


class Exact(fields.Field[Any]):
    """A number that may be too large for a double, or not whole; or lists or structs of them.

    Integers are written as `ints` asks, and fractions and decimals always as strings. One field
    serves a whole move, since nested schemas would cost more than the solving.
    """

    def _serialize(self, value: Any, attr: str | None, obj: Any, **_: Any) -> Any:
        return _written(value, INTS.get())


class ExactGrid(fields.Field[Any]):
    """Rows of `Exact` cells, with None for a blank. If one cell is a string, they all are."""

    def _serialize(self, value: Any, attr: str | None, obj: Any, **_: Any) -> Any:
        if value is None:
            return None
        integers = (cell for row in value for cell in row if type(cell) is int)
        return _written(value, "string" if needs_strings(INTS.get(), *integers) else "number")


def _written(value: Any, ints: Ints) -> Any:
    if type(value) is int:
        as_number = -LARGEST_SAFE <= value <= LARGEST_SAFE if ints == "auto" else ints == "number"
        return value if as_number else str(value)
    if isinstance(value, list):
        return [_written(item, ints) for item in value]
    if isinstance(value, Struct):
        return {name: _written(getattr(value, name), ints) for name in value.__struct_fields__}
    return value if value is None or isinstance(value, str) else as_text(value)


ORDER = StrictInteger(1, limit=lambda limits: limits.max_order)
BODY_ORDER = StrictInteger(1, limit=lambda limits: limits.max_body_order)
