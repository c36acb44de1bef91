"""What the health check gives."""

from marshmallow.fields import String

from queensquare.api.schemas.base import ResultSchema


class HealthSchema(ResultSchema):
    status = String()
    version = String()
