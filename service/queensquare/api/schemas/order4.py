"""What the routes for the squares of order 4 take and give."""

from dataclasses import dataclass

from marshmallow.fields import Integer, Nested, String

from queensquare.api.schemas.base import JsonQuery, ResultSchema, optional, parameter
from queensquare.api.schemas.fields import (
    Choice,
    ExactGrid,
    Parsed,
    StrictInteger,
)
from queensquare.core.squares import order4


@dataclass(frozen=True)
class KindQuery(JsonQuery):
    kind: order4.Kind = parameter(Choice(order4.KINDS, load_default="magic"))


@dataclass(frozen=True)
class CatalogQuery(KindQuery):
    dudeney_type: str | None = optional(Choice(order4.DUDENEY_TYPES))
    pattern: str | None = optional(Parsed(order4.least_pattern))
    offset: int = parameter(StrictInteger(load_default=0))
    limit: int = parameter(
        StrictInteger(1, limit=lambda limits: limits.max_catalog_page, load_default=100)
    )

    @property
    def is_heavy(self) -> bool:
        return self.limit > 200


@dataclass(frozen=True)
class PatternsQuery(KindQuery):
    format: str = parameter(Choice(["json", "svg"]))

    @property
    def is_heavy(self) -> bool:
        return self.kind != "magic"


class IdentitySchema(ResultSchema):
    pattern = String()
    dudeney_type = String()
    frenicle_index = Integer()


class EntrySchema(IdentitySchema):
    square = ExactGrid()


class CatalogSchema(ResultSchema):
    mirrors_result = True

    total = Integer()
    squares = Nested(EntrySchema, many=True)


class PatternSchema(ResultSchema):
    pattern = String()
    dudeney_type = String()
    count = Integer()
    example = ExactGrid()


class PatternsSchema(ResultSchema):
    mirrors_result = True

    patterns = Nested(PatternSchema, many=True)
