"""Wythoff's game."""

from itertools import islice

from flask import Blueprint, Response

from queensquare import core
from queensquare.api.http.answers import svg_answer
from queensquare.api.http.body import Body
from queensquare.api.http.route import route
from queensquare.api.http.state import settings
from queensquare.api.schemas import wythoff as schemas
from queensquare.api.schemas.base import members
from queensquare.core.cancellation import checkpointed
from queensquare.core.wythoff.board import Board
from queensquare.core.wythoff.grundy import grundy_table
from queensquare.core.wythoff.hints import Hints
from queensquare.core.wythoff.levels import ChosenMove
from queensquare.core.wythoff.play import Analysis
from queensquare.core.wythoff.puzzles import WinningPuzzle
from queensquare.formats.reading.positions import read_positions
from queensquare.formats.writing import board_picture

bp = Blueprint("wythoff", __name__, url_prefix="/wythoff")


@route(bp.get("/<a>/<b>"), takes=schemas.PositionQuery, gives=schemas.AnalysisSchema)
def position(query: schemas.PositionQuery) -> Analysis:
    solve = core.explain_position if query.explain else core.analyse
    return solve(query.a, query.b, misere=query.misere, tolerance=query.tolerance)


@route(bp.get("/<a>/<b>/move"), takes=schemas.MoveQuery, gives=schemas.ChosenMoveSchema)
def move(query: schemas.MoveQuery) -> ChosenMove:
    return core.choose_move(
        query.a,
        query.b,
        level=query.level,
        seed=query.seed,
        misere=query.misere,
        tolerance=query.tolerance,
    )


@route(bp.get("/<a>/<b>/hint"), takes=schemas.HintQuery, gives=schemas.HintsSchema)
def hint(query: schemas.HintQuery) -> Hints:
    return core.hints(query.a, query.b, misere=query.misere, tolerance=query.tolerance)


@route(bp.get("/puzzle"), takes=schemas.PuzzleQuery, gives=schemas.WinningPuzzleSchema)
def puzzle(query: schemas.PuzzleQuery) -> WinningPuzzle:
    return core.winning_puzzle(
        query.moves, seed=query.seed, misere=query.misere, tolerance=query.tolerance
    )


@route(bp.get("/<a>/<b>/line"), takes=schemas.LineQuery, gives=schemas.LineSchema)
def line(query: schemas.LineQuery) -> object:
    found = core.perfect_line(query.a, query.b, misere=query.misere, tolerance=query.tolerance)
    moves = list(checkpointed(islice(found, query.limit)))
    return {"moves": moves, "complete": not moves or moves[-1].remoteness == 0}


@route(
    bp.post("/batch"),
    takes=schemas.RuleQuery,
    reads=lambda limits: limits.max_batch_bytes,
    gives=schemas.BatchSchema,
)
def batch(query: schemas.RuleQuery, body: Body) -> object:
    positions = read_positions(body.data, settings())
    results = core.analyse_batch(positions, misere=query.misere, tolerance=query.tolerance)
    return {"results": results, "notes": body.notes}


@route(
    bp.post("/review"),
    takes=schemas.RuleQuery,
    reads=lambda limits: limits.max_batch_bytes,
    gives=schemas.ReviewSchema,
)
def review(query: schemas.RuleQuery, body: Body) -> object:
    positions = read_positions(body.data, settings())
    reviewed = core.review_game(positions, misere=query.misere, tolerance=query.tolerance)
    return members(reviewed, notes=body.notes)


@route(
    bp.post("/sum"),
    takes=schemas.SumQuery,
    reads=lambda limits: limits.max_batch_bytes,
    gives=schemas.SumSchema,
)
def sum_of_games(query: schemas.SumQuery, body: Body) -> object:
    limits = settings()
    games = read_positions(body.data, limits)
    limits.max_sum_games.check(len(games), "The games in a sum")
    for index, game in enumerate(games):
        limits.max_grundy_pile.check(max(game), "A pile in a sum", index=index)
    grundy_table(query.largest_pile)  # all of it at once, so that only the first sum is heavy
    return members(core.analyse_sum(games), notes=body.notes)


@route(bp.get("/pairs"), takes=schemas.PairsQuery, gives=schemas.PairsSchema)
def pairs(query: schemas.PairsQuery) -> object:
    found = core.losing_pairs(
        query.start,
        query.count,
        explain=query.explain,
        misere=query.misere,
        tolerance=query.tolerance,
    )
    return {"pairs": found}


def _draw(board: Board, query: schemas.BoardQuery) -> Response:
    a, b = query.window
    return svg_answer(board_picture.board(a, b, board.losing, board.values, query.path, query.rule))


@route(
    bp.get("/board"), takes=schemas.BoardQuery, gives=schemas.BoardSchema, formats={"svg": _draw}
)
def board(query: schemas.BoardQuery) -> Board:
    a, b = query.window
    return core.queen_board(a, b, show=query.show, misere=query.misere, tolerance=query.tolerance)
