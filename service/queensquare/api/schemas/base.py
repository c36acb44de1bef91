"""The base classes of queries and of the schemas of answers.

A query is a frozen dataclass, each of whose attributes names the marshmallow field that loads it.
Limits, and checks that concern several parameters, go in its `__post_init__`. So a bad request is
refused before it waits for a slot.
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
    """A parameter that always has a value: it is required, has a default or comes from `Accept`."""
    attribute: T = field(metadata={"field": loader, "in_path": in_path})
    return attribute


def optional(loader: Field[T]) -> T | None:
    """A parameter that is None if it is left out."""
    return parameter(loader)


def in_path(loader: Field[T]) -> T:
    """A parameter that is a part of the path."""
    return parameter(loader, in_path=True)


@dataclass(frozen=True)
class Query:
    """The base of every query. On its own it takes no parameters."""

    @property
    def is_heavy(self) -> bool:
        """Whether the work may take more than a few tens of milliseconds, and so needs a slot.

        A request whose body is not tiny is heavy whatever this says.
        """
        return False


@dataclass(frozen=True)
class JsonQuery(Query):
    """What every JSON route takes."""

    ints: Ints = parameter(Choice(get_args(Ints), load_default="auto"))


class ResultSchema(Schema):
    """The base of every answer's schema. It dumps a result's attributes, or a dict's items."""

    # True if the result has exactly this shape, which the contract tests check. It is then encoded
    # without a dump where its integers allow. A batch of 10,000 positions takes 3.7 times as long
    # with one.
    mirrors_result: ClassVar[bool] = False
    omitted_if_none: ClassVar[tuple[str, ...]] = ()

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        value = obj.get(attr, default) if type(obj) is dict else getattr(obj, attr, default)
        return missing if value is None and attr in self.omitted_if_none else value


def members(result: object, **more: object) -> dict[str, object]:
    """A result's fields, with others that the core knows nothing of."""
    return (structs.asdict(result) if isinstance(result, Struct) else vars(result)) | more
