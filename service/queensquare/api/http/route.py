"""One declaration for each route, and the one path that every request takes:

load the query → answer a 304 → receive the body → wait if heavy → call the view → write
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar
from wsgiref.types import WSGIEnvironment

from flask import Response, request

from queensquare.api.http import answers, body, caching
from queensquare.api.http.admission import PERMIT, Permit
from queensquare.api.http.query import QueryLoader
from queensquare.api.http.sizes import QUICK_BODY_BYTES, SMALL_ANSWER_BYTES
from queensquare.api.http.state import State, state
from queensquare.api.schemas.base import Query, ResultSchema
from queensquare.core.cancellation import cancelled_when
from queensquare.formats.writing.integers import Ints
from queensquare.settings import Limit, Settings

View = TypeVar("View", bound=Callable[..., object])
Writer = Callable[[Any, Any], Response]  # from a view's result and its query


def route(
    register: Callable[[Callable[..., Response]], object],
    *,
    takes: type[Query],
    gives: type[ResultSchema] | None,
    reads: Callable[[Settings], Limit] | None = None,
    formats: Mapping[str, Writer] = {},
    cached: bool = True,
) -> Callable[[View], View]:
    """Declare a route.

    Args:
        register: `bp.get(path)` or `bp.post(path)`.
        takes: the class of its query, which the view gets loaded and checked.
        gives: the schema that dumps the view's result, or None if the view returns a response.
        reads: the limit on its body, if it has one. The view then gets a `Body` too.
        formats: a writer for each format but JSON. A `GridResult` needs none.
        cached: whether the answer to a GET depends on its URL alone.
    """

    def declare(view: View) -> View:
        schema = gives() if gives else None
        declared = Route(view, QueryLoader(takes), reads, schema, formats, cached and not reads)

        @wraps(view)
        def serve(**path: str) -> Response:
            return declared.serve(path)

        vars(serve)["route"] = declared  # so that the app's routes can be inspected
        register(serve)
        return view

    return declare


@dataclass(frozen=True)
class Route:
    view: Callable[..., Any]
    loader: QueryLoader[Query]
    reads: Callable[[Settings], Limit] | None
    schema: ResultSchema | None
    formats: Mapping[str, Writer]
    cached: bool

    def serve(self, path: Mapping[str, str]) -> Response:
        environ, app = request.environ, state()
        query, negotiated = self.loader.load(environ, path, app)
        if self.cached:
            asked = f"{environ['PATH_INFO']}?{environ.get('QUERY_STRING')} {negotiated}"
            tag = caching.etag(asked.encode(), app.etag_key)
            response = caching.conditional(
                environ, tag, "public, max-age=3600", lambda: self._answer(query, environ, app)
            )
        else:
            response = self._answer(query, environ, app)
        if negotiated:
            response.headers.add("Vary", "Accept")
        return response

    def _answer(self, query: Query, environ: WSGIEnvironment, app: State) -> Response:
        data = _receive(self.reads(app.settings), app) if self.reads else b""
        size = body.unpacked_size(data) if data else 0
        if query.is_heavy or size > QUICK_BODY_BYTES:
            permit = Permit.of(app.admission, environ)
            permit.wait_for_slot(size)
            with cancelled_when(permit.client_left):
                response = self._call_view(query, data)
        else:
            response = self._call_view(query, data)
        # A view's own response is a file, of which all downloads share one copy, or the metrics.
        if self.schema and (held := answers.held_bytes(response)) > SMALL_ANSWER_BYTES:
            Permit.of(app.admission, environ).begin_transfer(held)
        elif PERMIT in environ:
            environ[PERMIT].give_back()
        return response

    def _call_view(self, query: Query, data: bytes) -> Response:
        if not self.reads:
            return self.write(self.view(query), query)
        with body.blaming_encoding(request):
            given = body.unwrapped(data, state().settings.max_batch_squares)
            return self.write(self.view(query, given), query)

    def write(self, result: Any, query: Query) -> Response:
        if self.schema is None:
            response: Response = result
            return response
        if (format := getattr(query, "format", "json")) == "json":
            ints: Ints = getattr(query, "ints", "auto")
            response = answers.json_answer(self.schema, result, ints)
        elif isinstance(result, answers.GridResult):
            response = answers.grid_answer(result.grid, format)
        else:
            response = self.formats[format](result, query)
        answers.add_notes(response, result)
        return response


def _receive(limit: Limit, app: State) -> bytes:
    """A small body is here already. Any other takes its bytes from the budget as they arrive."""
    body.check_length(request, limit)
    if not body.must_wait_for(request):
        return body.receive(request, limit, charge=lambda _: None)
    permit = Permit.of(app.admission, request.environ)
    permit.begin_transfer()
    return body.receive(request, limit, charge=permit.wait_for_bytes)
