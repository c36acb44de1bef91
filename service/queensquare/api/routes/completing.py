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
from queensquare.core.errors import NotApplicable, NotASquare
from queensquare.core.squares.completion.complete import assumption
from queensquare.formats.reading import Entry, Partial, only_square, read_puzzles, without_zeros
from queensquare.formats.writing.grids import OutputGrid

bp = Blueprint("completing", __name__, url_prefix="/squares")


def _first_solution(answer: dict[str, Any], query: schemas.CompleteQuery) -> Response:
    if answer["square"] is None:
        why = answer["reason"] or "Time ran out."
        raise NotApplicable(f"There is no square to write. {why}", parameter="format")
    grid = OutputGrid.of_rows(answer["square"])
    return grid_answer(grid, query.format, caption=answer["caption"])


@route(
    bp.post("/complete"),
    takes=schemas.CompleteQuery,
    reads=lambda limits: limits.max_body_bytes,
    gives=schemas.CompletionSchema,
    formats=dict.fromkeys(schemas.GRID_FORMATS, _first_solution),
)
def complete(query: schemas.CompleteQuery, body: Body) -> dict[str, Any]:
    rows, entry = _read(body, query)
    completion = core.complete(
        rows,
        **query.arguments,
        limit=query.limit,
        count=query.count,
        timeout=query.timeout,
        explain=query.explain,
    )
    if completion.status == "impossible" and entry.order_is_inferred:
        raise NotASquare(
            f"The sheet does not show where the puzzle ends, and at order {len(rows)} it has no "
            "solution. Give its order.",
            parameter="order",
        )
    notes = body.notes + entry.notes
    if query.format == "json":
        return members(completion, notes=notes)
    # Only JSON has a place for `numbers` and `fallbacks`.
    is_named = query.numbers or completion.numbers in ("given", "pool")
    caption = "" if is_named else assumption(completion, query.multiplies)
    if completion.fallbacks:
        notes.append(caption)
    return members(completion, caption=caption, notes=notes)


def _read(body: Body, query: schemas.CompleteQuery) -> tuple[Partial, Entry[Partial]]:
    if query.order and len(body.files) == 1 and not body.data.strip():
        empty: Partial = [[None] * query.order for _ in range(query.order)]
        return empty, Entry(None, empty, [])
    rows, entry = only_square(read_puzzles(body.files, settings(), query.order))
    if query.order not in (None, len(rows)):
        raise NotASquare(f"The grid has order {len(rows)}, not {query.order}.", parameter="order")
    if not _asks_for_zero(query, len(rows)):
        rows = without_zeros(rows, entry.notes, always=query.numbers == "normal")
    return rows, entry


def _asks_for_zero(query: schemas.CompleteQuery, order: int) -> bool:
    """Whether 0 is among the numbers asked for. If not, it may mark a blank."""
    if query.multiplies:
        return False
    if query.numbers in ("any", "fractions") or 0 in (query.values or query.pool or ()):
        return True
    steps = -Fraction(1 if query.start is None else query.start) / Fraction(query.step or 1)
    return steps.denominator == 1 and 0 <= steps < order**2
