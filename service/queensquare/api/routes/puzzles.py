"""Setting puzzles."""

from itertools import product

from flask import Blueprint, Response

from queensquare import core
from queensquare.api.http.answers import sheet_answer, whole_answer
from queensquare.api.http.cost import MOST_SLOTS, Cost, heavy
from queensquare.api.http.negotiation import MEDIA_TYPES
from queensquare.api.http.route import route
from queensquare.api.routes.building import cell_width, check_digits
from queensquare.api.schemas import puzzles as schemas
from queensquare.core.squares.puzzles import ORDERS, Puzzle
from queensquare.core.squares.rational import Number
from queensquare.core.squares.worksheets import Worksheet
from queensquare.formats.writing import worksheet_page
from queensquare.formats.writing.grids import Sheet

bp = Blueprint("puzzles", __name__, url_prefix="/squares")


def _draw(made: Puzzle, query: schemas.PuzzleQuery) -> Response:
    return sheet_answer(Sheet.of_rows(made.square), query.format)


@route(
    bp.get("/<order:n>/puzzle"),
    takes=schemas.PuzzleQuery,
    gives=schemas.PuzzleSchema,
    cost=heavy,
    formats={"csv": _draw, "text": _draw, "svg": _draw},
)
def puzzle(query: schemas.PuzzleQuery) -> Puzzle:
    return core.puzzle(query.n, query.difficulty, seed=query.seed)


def _ends(choices: Number | range) -> list[Number]:
    return [choices[0], choices[-1]] if isinstance(choices, range) else [choices]


def _worksheet_cost(query: schemas.WorksheetQuery) -> Cost:
    n = min(query.n, ORDERS[query.difficulty][-1])
    width = cell_width(n, *_ends(query.start), *_ends(query.step))
    # Each cell comes twice, and on a page each has its tags and each puzzle its caption.
    size = query.count * (2 * n * n + 30) * (width + 12)
    # These take up to 20 s of CPU. Several at once would outlast the proxy's patience.
    slow = query.difficulty == "hard" and n == 5 and query.count > 15
    return Cost(heavy=True, answer_bytes=size, slots=MOST_SLOTS if slow else 1)


def _page(made: Worksheet, _: schemas.WorksheetQuery) -> Response:
    page = worksheet_page.page(made)
    response = whole_answer(page.html, MEDIA_TYPES["html"])
    response.headers["Content-Security-Policy"] = page.content_security_policy
    return response


@route(
    bp.get("/<order:n>/worksheet"),
    takes=schemas.WorksheetQuery,
    gives=schemas.WorksheetSchema,
    cost=_worksheet_cost,
    formats={"html": _page},
)
def worksheet(query: schemas.WorksheetQuery) -> Worksheet:
    for start, step in product(_ends(query.start), filter(None, _ends(query.step))):
        check_digits(core.magic_square(query.n, start=start, step=step))
    return core.worksheet(
        query.n,
        query.difficulty,
        count=query.count,
        seed=query.seed,
        start=query.start,
        step=query.step,
    )
