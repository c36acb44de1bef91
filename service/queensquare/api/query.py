"""From a URL to a view's checked parameters, with the caching that pure answers allow."""

from collections.abc import Callable
from functools import lru_cache, wraps
from types import SimpleNamespace
from typing import Any
from urllib.parse import parse_qsl

from flask import Response, request
from marshmallow import Schema, ValidationError, fields
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from queensquare.api.answers import MEDIA_TYPES
from queensquare.api.caching import conditional
from queensquare.api.fields import Choice
from queensquare.api.limits import settings
from queensquare.api.problems import InvalidParameter
from queensquare.core.errors import quoted
from queensquare.settings import Settings

Query = SimpleNamespace
View = Callable[[Query], Response]


class Parameters(Schema):
    """What every JSON route takes."""

    ints = Choice(["number", "string"], load_default="number")


def takes(
    parameters: type[Schema], cacheable: bool = False, **in_path: fields.Field[Any]
) -> Callable[[View], Callable[..., Response]]:
    """Hand the view its parameters, checked. If `cacheable`, its answer depends on them alone."""
    schema = parameters()
    formats = schema.fields.get("format")
    offered = tuple(formats.names) if isinstance(formats, Choice) else ()

    def decorate(view: View) -> Callable[..., Response]:
        @wraps(view)
        def checked(**path: str) -> Response:
            environ = request.environ
            query = Query(**_load(schema, environ.get("QUERY_STRING", ""), settings()))
            for name, field in in_path.items():
                try:
                    setattr(query, name, field.deserialize(path[name], name))
                except ValidationError as error:
                    raise _invalid(name, error.messages) from None
            if negotiated := bool(offered and not query.format):
                query.format = _negotiate(environ.get("HTTP_ACCEPT", ""), offered)
            response = _cached(view, query, environ) if cacheable else view(query)
            if negotiated:
                response.headers.add("Vary", "Accept")
            return response

        vars(checked)["parameters"] = {"path": in_path, "query": schema.fields}
        return checked

    return decorate


@lru_cache(maxsize=512)  # paths vary, but a client's query strings repeat
def _load(schema: Schema, query_string: str, _limits: Settings) -> dict[str, Any]:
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


@lru_cache(maxsize=64)
def _negotiate(accept: str, offered: tuple[str, ...]) -> str:
    if "text/html" in accept:  # a browser's address bar, which may rank SVG above JSON
        return "json"
    names = {MEDIA_TYPES[name]: name for name in offered}
    # Werkzeug would not take `text/csv; charset=utf-8` for text/csv.
    accept = accept.lower().replace(" ", "").replace(";charset=utf-8", "")
    return names.get(parse_accept_header(accept, MIMEAccept).best_match(names) or "", "json")


def _cached(view: View, query: Query, environ: dict[str, Any]) -> Response:
    asked = f"{environ['PATH_INFO']}?{environ.get('QUERY_STRING')} {vars(query).get('format')}"
    return conditional(asked.encode(), "public, max-age=3600", lambda: view(query))
