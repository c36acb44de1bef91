"""Setting puzzles."""

from typing import Any

from flask import Blueprint, Response

from queensquare import core
from queensquare.api.http.answers import grid_answer, whole_answer
from queensquare.api.http.negotiation import MEDIA_TYPES
from queensquare.api.http.route import route
from queensquare.api.schemas import puzzles as schemas
from queensquare.api.schemas.base import members
from queensquare.core.squares.puzzles import Puzzle
from queensquare.core.squares.worksheets import Worksheet
from queensquare.formats.writing import worksheet_page
from queensquare.formats.writing.grids import OutputGrid

bp = Blueprint("puzzles", __name__, url_prefix="/squares")


def _draw(made: Puzzle, query: schemas.PuzzleQuery) -> Response:
    return grid_answer(OutputGrid.of_rows(made.square), query.format)


@route(
    bp.get("/<order:n>/puzzle"),
    takes=schemas.PuzzleQuery,
    gives=schemas.PuzzleSchema,
    formats={"csv": _draw, "text": _draw, "svg": _draw},
)
def puzzle(query: schemas.PuzzleQuery) -> Puzzle:
    return core.puzzle(query.n, query.difficulty, seed=query.seed)


def _page(made: dict[str, Any], query: schemas.WorksheetQuery) -> Response:
    page = worksheet_page.page(Worksheet(**made), query.title, number=query.seed)
    response = whole_answer(page.html, MEDIA_TYPES["html"])
    response.headers["Content-Security-Policy"] = page.content_security_policy
    return response


@route(
    bp.get("/<order:n>/worksheet"),
    takes=schemas.WorksheetQuery,
    gives=schemas.WorksheetSchema,
    formats={"html": _page},
)
def worksheet(query: schemas.WorksheetQuery) -> dict[str, Any]:
    made = core.worksheet(
        query.n,
        query.difficulty,
        count=query.count,
        seed=query.seed,
        start=query.start,
        step=query.step,
    )
    return members(made)
