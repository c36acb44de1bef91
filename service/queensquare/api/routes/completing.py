"""Completing squares."""

from fractions import Fraction
from typing import Any

from flask import Blueprint, Response

from queensquare import core
from queensquare.api.http.answers import grid_answer
from queensquare.api.http.body import Body
from queensquare.api.http.route import route
from queensquare.api.http.state import settings
from queensquare.api.schemas import completing as schemas
from queensquare.api.schemas.base import members
from queensquare.core.errors import NotApplicable
from queensquare.core.squares.rational import Number
from queensquare.formats.reading import read_partial
from queensquare.formats.writing.grids import OutputGrid

bp = Blueprint("completing", __name__, url_prefix="/squares")


def _first_solution(answer: dict[str, Any], query: schemas.CompleteQuery) -> Response:
    if answer["square"] is None:
        why = answer["reason"] or "Time ran out."
        raise NotApplicable(f"There is no square to write. {why}", parameter="format")
    return grid_answer(OutputGrid.of_rows(answer["square"]), query.format)


@route(
    bp.post("/complete"),
    takes=schemas.CompleteQuery,
    reads=lambda limits: limits.max_body_bytes,
    gives=schemas.CompletionSchema,
    formats=dict.fromkeys(schemas.GRID_FORMATS, _first_solution),
)
def complete(query: schemas.CompleteQuery, body: Body) -> dict[str, Any]:
    rows, notes = _read(body.data, query)
    completion = core.complete(
        rows,
        numbers=query.numbers,
        magic_constant=query.sum,
        require=query.require,
        limit=query.limit,
        timeout=query.timeout,
        start=query.start,
        step=query.step,
        values=query.values,
        explain=query.explain,
    )
    return members(completion, notes=body.notes + notes)


def _read(data: bytes, query: schemas.CompleteQuery) -> tuple[list[list[Number | None]], list[str]]:
    """A 0 may mark a blank, unless it is among the numbers asked for."""
    if query.numbers == "normal":
        return read_partial(data, settings(), zero="blank")
    if query.numbers in ("any", "fractions") or 0 in (query.values or ()):
        return read_partial(data, settings(), zero="number")
    # Whether start and step get as far as 0 depends on the order, which only reading tells.
    steps = -Fraction(1 if query.start is None else query.start) / Fraction(query.step or 1)
    if steps >= 0 and steps.denominator == 1:
        rows, notes = read_partial(data, settings(), zero="number")
        if steps < len(rows) ** 2:
            return rows, notes
    return read_partial(data, settings(), zero="guess")
