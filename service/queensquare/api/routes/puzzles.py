"""Setting puzzles."""

from flask import Blueprint

from queensquare import core
from queensquare.api.http.cost import heavy
from queensquare.api.http.route import route
from queensquare.api.schemas import puzzles as schemas
from queensquare.core.squares.puzzles import Puzzle

bp = Blueprint("puzzles", __name__, url_prefix="/squares")


@route(
    bp.get("/<order:n>/puzzle"), takes=schemas.PuzzleQuery, gives=schemas.PuzzleSchema, cost=heavy
)
def puzzle(query: schemas.PuzzleQuery) -> Puzzle:
    return core.puzzle(query.n, query.difficulty, seed=query.seed)
