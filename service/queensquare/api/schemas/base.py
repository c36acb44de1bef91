"""What queries and the schemas of answers are made from.

A query is a frozen dataclass, each of whose attributes names the marshmallow field that loads it.
Checks that concern several parameters go in its `__post_init__`, and so come before any waiting.
"""

from dataclasses import dataclass, field
from typing import Any, ClassVar, TypeVar, get_args

from marshmallow import Schema, missing
from marshmallow.fields import Field
from msgspec import Struct, structs

from queensquare.api.schemas.fields import Choice
from queensquare.formats.writing.integers import Ints

T = TypeVar("T")


def parameter(loader: Field[T], in_path: bool = False) -> T:
    """One that always has a value: it has a default, or is required, or is a negotiated format."""
    attribute: T = field(metadata={"field": loader, "in_path": in_path})
    return attribute


def optional(loader: Field[T]) -> T | None:
    return parameter(loader)


def in_path(loader: Field[T]) -> T:
    return parameter(loader, in_path=True)


@dataclass(frozen=True)
class Query:
    """No parameters."""


@dataclass(frozen=True)
class JsonQuery(Query):
    """What every JSON route takes."""

    ints: Ints = parameter(Choice(get_args(Ints), load_default="auto"))


class ResultSchema(Schema):
    """It dumps a result's attributes, or a dict's items."""

    omitted_if_none: ClassVar[tuple[str, ...]] = ()

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        value = obj.get(attr, default) if type(obj) is dict else getattr(obj, attr, default)
        return missing if value is None and attr in self.omitted_if_none else value


def members(result: object, **more: object) -> dict[str, object]:
    """A result's fields, with others that the core knows nothing of."""
    return (structs.asdict(result) if isinstance(result, Struct) else vars(result)) | more
