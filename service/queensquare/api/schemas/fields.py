"""marshmallow fields that are exact and strict, where its own take 1.5 for 1 and "1_0" for 10."""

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
from queensquare.settings import Limit, Settings

T = TypeVar("T")
Name = TypeVar("Name", bound=str)
LimitOf = Callable[[Settings], Limit]

_INTEGER = re.compile(r"(-?)0*?(0|[1-9][0-9]*)")
_DECIMAL = re.compile(r"([0-9]+(\.[0-9]*)?|\.[0-9]+)(e[-+]?[0-9]+)?")
_LARGEST_SAFE = 2**53 - 1  # what JavaScript holds exactly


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
        elif not self.digits and number > _LARGEST_SAFE:
            facts = {"parameter": attr, "limit_name": f"largest_{attr}", "limit": _LARGEST_SAFE}
            raise OverLimit(f"{attr} must be at most {_LARGEST_SAFE}.", **facts)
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


# Whether the answer that is being dumped was asked for with `ints=string`.
AS_STRINGS = ContextVar("as_strings", default=False)


class Unbounded(fields.Field[Any]):
    """An integer that may grow without bound; or lists or structs whose integers all may.

    One field serves a whole grid or move, since nested schemas would cost more than the solving.
    """

    def _serialize(self, value: Any, attr: str | None, obj: Any, **_: Any) -> Any:
        return _with_strings(value) if AS_STRINGS.get() else value


def _with_strings(value: Any) -> Any:
    if isinstance(value, list):
        return [_with_strings(item) for item in value]
    if isinstance(value, Struct):
        return {name: _with_strings(getattr(value, name)) for name in value.__struct_fields__}
    return str(value) if type(value) is int else value


class Exact(fields.Field[Any]):
    """A cell or a sum, or lists of them. Only integers may be JSON numbers, which would round."""

    def _serialize(self, value: Any, attr: str | None, obj: Any, **_: Any) -> Any:
        return _written(value, AS_STRINGS.get())


def _written(value: Any, strings: bool) -> Any:
    if isinstance(value, list):
        return [_written(item, strings) for item in value]
    return value if value is None or (type(value) is int and not strings) else as_text(value)


ORDER = StrictInteger(1, limit=lambda limits: limits.max_order)
