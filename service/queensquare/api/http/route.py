"""One declaration for each route, and the one path that every request takes:

load the query → answer a 304 → receive the body → admit → call the view → write
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Generic, TypeVar, overload

from flask import Request, Response, request
from marshmallow import Schema

from queensquare.api.http import answers, body, caching
from queensquare.api.http.admission import Share, Ticket
from queensquare.api.http.body import Body
from queensquare.api.http.cost import LIGHT_BODY_BYTES, MOST_SLOTS, Cost
from queensquare.api.http.query import Q, QueryLoader
from queensquare.api.http.state import State, state
from queensquare.core.cancellation import cancelled_when
from queensquare.formats.writing.integers import Ints
from queensquare.settings import Limit, Settings

R = TypeVar("R")
Register = Callable[[Callable[..., Response]], object]

# Reading the worst of small bodies takes about 100 times its size, and a slot stands for about
# 200 MiB. No body within the default limits takes more than three slots' worth.
_BODY_BYTES_IN_A_SLOT = 2 * 2**20


@overload
def route(
    register: Register,
    *,
    takes: type[Q],
    gives: type[Schema] | None,
    cost: Callable[[Q], Cost],
    formats: Mapping[str, Callable[[R, Q], Response]] = ...,
    bulk: bool = ...,
    cached: bool = ...,
) -> Callable[[Callable[[Q], R]], Callable[[Q], R]]: ...


@overload
def route(
    register: Register,
    *,
    takes: type[Q],
    reads: Callable[[Settings], Limit],
    gives: type[Schema],
    cost: Callable[[Q, int], Cost],
    formats: Mapping[str, Callable[[R, Q], Response]] = ...,
    bulk: bool = ...,
) -> Callable[[Callable[[Q, Body], R]], Callable[[Q, Body], R]]: ...


def route(
    register: Register,
    *,
    takes: type[Q],
    gives: type[Schema] | None,
    cost: Callable[..., Cost],
    reads: Callable[[Settings], Limit] | None = None,
    formats: Mapping[str, Callable[[R, Q], Response]] = {},
    bulk: bool = False,
    cached: bool = True,
) -> Callable[[Callable[..., R]], Callable[..., R]]:
    """Declare a route, at `bp.get(path)` or `bp.post(path)`.

    takes:    its query. The view gets it checked.
    reads:    the limit on its body. The view then gets the body too, and `cost` the body's size.
    gives:    the schema that dumps the view's result; None if that is a response already.
    cost:     what it will take, from the query alone.
    formats:  how to write the result when `format` is not JSON. A `GridResult` needs none.
    bulk:     the result has the schema's very shape, so it need not be dumped.
    cached:   the answer to a GET depends on its URL alone.
    """

    def declare(view: Callable[..., R]) -> Callable[..., R]:
        schema = gives() if gives else None
        declared = Route(
            view, QueryLoader(takes), reads, schema, cost, formats, bulk, cached and not reads
        )

        @wraps(view)
        def serve(**path: str) -> Response:
            return declared.serve(path)

        vars(serve)["route"] = declared  # for the contract tests
        register(serve)
        return view

    return declare


@dataclass(frozen=True)
class Route(Generic[Q, R]):
    view: Callable[..., R]
    loader: QueryLoader[Q]
    reads: Callable[[Settings], Limit] | None
    schema: Schema | None
    cost: Callable[..., Cost]
    formats: Mapping[str, Callable[[R, Q], Response]]
    bulk: bool
    cached: bool

    def serve(self, path: Mapping[str, str]) -> Response:
        environ, app = request.environ, state()
        query, negotiated = self.loader.load(environ, path, app)
        if self.cached:
            asked = f"{environ['PATH_INFO']}?{environ.get('QUERY_STRING')} {negotiated}"
            tag = caching.etag(asked.encode(), app.etag_key)
            response = caching.conditional(
                environ, tag, "public, max-age=3600", lambda: self._answer(query, app)
            )
        else:
            response = self._answer(query, app)
        if negotiated:
            response.headers.add("Vary", "Accept")
        return response

    def _answer(self, query: Q, app: State) -> Response:
        if self.reads:
            return self._answer_body(query, app, self.reads(app.settings))
        return _admitted(self.cost(query), lambda: self._write(self.view(query), query), app)

    def _answer_body(self, query: Q, app: State, limit: Limit) -> Response:
        data, ticket = _receive(request, limit, app)
        size = body.unpacked_size(data, limit)
        cost = self.cost(query, size)
        slots = max(cost.slots, 1 + size // _BODY_BYTES_IN_A_SLOT)
        cost = replace(cost, heavy=cost.heavy or size > LIGHT_BODY_BYTES, slots=slots)
        if ticket:
            # A large answer keeps the upload's slot. Were it given up, uploads that wait for this
            # body's bytes could take them all.
            ticket.hold(Share(transfer_slots=int(cost.large_answer), bytes=len(data)))

        def work() -> Response:
            with body.blaming_encoding(request):
                return self._write(self.view(query, body.unwrapped(data)), query)

        return _admitted(cost, work, app, ticket)

    def _write(self, result: Any, query: Q) -> Response:
        if self.schema is None:
            response: Response = result
            return response
        if (format := getattr(query, "format", "json")) == "json":
            ints: Ints = getattr(query, "ints", "auto")
            response = answers.json_answer(self.schema, result, ints, self.bulk)
        elif isinstance(result, answers.GridResult):
            response = answers.sheet_answer(result.sheet, format)
        else:
            response = self.formats[format](result, query)
        answers.add_notes(response, result)
        return response


def _receive(request: Request, limit: Limit, app: State) -> tuple[bytes, Ticket | None]:
    """A light body is here already. Any other comes in a transfer slot, charged as it arrives."""
    body.check_length(request, limit)
    if not body.must_wait_for(request):
        return body.receive(request, limit, charge=lambda _: None), None
    ticket = Ticket(app.admission, request.environ)
    ticket.hold(Share(transfer_slots=1))
    data = body.receive(request, limit, lambda size: ticket.hold(Share(0, 1, size)))
    return data, ticket


def _admitted(
    cost: Cost, work: Callable[[], Response], app: State, ticket: Ticket | None = None
) -> Response:
    """Wait for all that the work and its answer need, so that no 503 can come after the work."""
    if not (cost.heavy or cost.large_answer):
        return work()
    ticket = ticket or Ticket(app.admission, request.environ)
    slots = min(cost.slots, MOST_SLOTS, app.settings.heavy_slots) if cost.heavy else 0
    ticket.hold(Share(slots, int(cost.large_answer), cost.answer_bytes + ticket.share.bytes))
    with cancelled_when(ticket.client_left):
        response = work()
    # The answer is often much smaller than it might have been.
    sending = Cost(answer_bytes=min(cost.answer_bytes, answers.held_bytes(response)))
    ticket.hold(Share(transfer_slots=int(sending.large_answer), bytes=sending.answer_bytes))
    return response
