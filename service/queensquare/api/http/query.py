"""From a URL to a typed query, through a marshmallow schema."""

from collections.abc import Mapping
from dataclasses import fields
from functools import lru_cache
from typing import Any, Generic, TypeVar
from urllib.parse import parse_qsl
from wsgiref.types import WSGIEnvironment

from marshmallow import Schema, ValidationError
from marshmallow.fields import Field

from queensquare.api.http.negotiation import negotiate
from queensquare.api.http.problems import InvalidParameter
from queensquare.api.http.state import State
from queensquare.api.schemas.base import Query
from queensquare.core.errors import quoted

Q = TypeVar("Q", bound=Query)


class QueryLoader(Generic[Q]):
    """Loads one class of query. `schema` has the parameters of the query string."""

    def __init__(self, kind: type[Q]) -> None:
        self.kind = kind
        self.in_path: dict[str, Field[Any]] = {}
        in_query: dict[str, Any] = {}
        for each in fields(kind):
            place = self.in_path if each.metadata["in_path"] else in_query
            place[each.name] = each.metadata["field"]
        self.schema = Schema.from_dict(in_query)()
        self._formats = tuple(in_query["format"].names) if "format" in in_query else ()

    def load(
        self, environ: WSGIEnvironment, path: Mapping[str, str], state: State
    ) -> tuple[Q, str | None]:
        """Return the query, and the format that `Accept` chose, or None if it had no part.

        Raises `InvalidParameter` for a malformed parameter, and any `Refusal` of the query's own.
        """
        values = _load(self.schema, environ.get("QUERY_STRING", ""), state).copy()
        for name, field in self.in_path.items():
            try:
                values[name] = field.deserialize(path[name], name)
            except ValidationError as error:
                raise _invalid(name, error.messages) from None
        negotiated = None
        if self._formats and values["format"] is None:
            values["format"] = negotiated = negotiate(environ.get("HTTP_ACCEPT", ""), self._formats)
        return self.kind(**values), negotiated


# A client's query strings repeat. Without the cache, a move with three parameters takes 10% longer.
@lru_cache(maxsize=512)
def _load(schema: Schema, query_string: str, _state: State) -> dict[str, Any]:
    """The state is only a part of the cache's key, since each app has its own limits."""
    given: dict[str, str] = {}
    text = query_string.encode("latin-1").decode(errors="replace")
    for name, value in parse_qsl(text, keep_blank_values=True):
        if name.startswith("_"):
            continue
        if name in given or name not in schema.fields:
            known = sorted(schema.fields)
            raise InvalidParameter(
                f"The parameter {quoted(name)} is {'repeated' if name in given else 'unknown'}. "
                f"This route takes {', '.join(known) or 'none'}.",
                parameter=name[:40],
                parameters=known,
            )
        given[name] = value
    try:
        loaded: dict[str, Any] = schema.load(given)
    except ValidationError as error:
        raise _invalid(*min(error.messages_dict.items())) from None
    return dict.fromkeys(schema.fields) | loaded


def _invalid(name: str, messages: Any) -> InvalidParameter:
    return InvalidParameter(f"{name} {messages[0]}.", parameter=name)
