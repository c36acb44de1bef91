"""What the route that describes a problem type takes and gives."""

from dataclasses import dataclass

from marshmallow.fields import String

from queensquare.api.schemas.base import JsonQuery, ResultSchema, in_path


@dataclass(frozen=True)
class ProblemTypeQuery(JsonQuery):
    name: str = in_path(String())


class ProblemTypeSchema(ResultSchema):
    type = String()
    title = String()
    description = String()
