"""Wythoff's game."""

from itertools import islice

from flask import Blueprint, Response

from queensquare import core
from queensquare.api.http.answers import svg_answer
from queensquare.api.http.body import Body
from queensquare.api.http.cost import Cost, light
from queensquare.api.http.route import route
from queensquare.api.http.state import settings
from queensquare.api.schemas import wythoff as schemas
from queensquare.api.schemas.base import JsonQuery, members
from queensquare.core.cancellation import checkpointed
from queensquare.core.wythoff.board import Board
from queensquare.core.wythoff.grundy import LARGEST_TABLE_PILE, grundy_table, has_table
from queensquare.core.wythoff.levels import ChosenMove
from queensquare.core.wythoff.play import Analysis
from queensquare.formats.reading.positions import read_positions
from queensquare.formats.writing import board_picture

bp = Blueprint("wythoff", __name__, url_prefix="/wythoff")

_SHORTEST_POSITION = len("0 0\n")
_QUICK_BYTES = 200_000  # an answer of this size takes about 10 ms to work out


def _digits(*piles: int) -> int:
    return max(piles).bit_length() // 3 + 1


def _position_cost(query: schemas.PositionQuery) -> Cost:
    digits = _digits(query.a, query.b)
    return Cost(query.explain and digits > 1500, 45 * digits)


@route(
    bp.get("/<a>/<b>"),
    takes=schemas.PositionQuery,
    gives=schemas.AnalysisSchema,
    cost=_position_cost,
    bulk=True,
)
def position(query: schemas.PositionQuery) -> Analysis:
    solve = core.explain_position if query.explain else core.analyse
    return solve(query.a, query.b, misere=query.misere, tolerance=query.tolerance)


@route(
    bp.get("/<a>/<b>/move"),
    takes=schemas.MoveQuery,
    gives=schemas.ChosenMoveSchema,
    cost=light,
    bulk=True,
)
def move(query: schemas.MoveQuery) -> ChosenMove:
    return core.choose_move(
        query.a,
        query.b,
        level=query.level,
        seed=query.seed,
        misere=query.misere,
        tolerance=query.tolerance,
    )


def _line_cost(query: schemas.LineQuery) -> Cost:
    size = query.limit * (100 + 5 * _digits(query.a, query.b))
    return Cost(size > _QUICK_BYTES, size)


@route(
    bp.get("/<a>/<b>/line"),
    takes=schemas.LineQuery,
    gives=schemas.LineSchema,
    cost=_line_cost,
    bulk=True,
)
def line(query: schemas.LineQuery) -> object:
    found = core.perfect_line(query.a, query.b, misere=query.misere, tolerance=query.tolerance)
    moves = list(checkpointed(islice(found, query.limit)))
    return {"moves": moves, "complete": not moves or moves[-1].remoteness == 0}


def _batch_cost(_: schemas.RuleQuery, body_bytes: int) -> Cost:
    """A position's answer has up to five moves, and a move of a review has two."""
    positions = min(body_bytes // _SHORTEST_POSITION, settings().max_batch_positions)
    return Cost(positions > 500, 600 * positions + 14 * body_bytes)


@route(
    bp.post("/batch"),
    takes=schemas.RuleQuery,
    reads=lambda limits: limits.max_batch_bytes,
    gives=schemas.BatchSchema,
    cost=_batch_cost,
    bulk=True,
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
    cost=_batch_cost,
    bulk=True,
)
def review(query: schemas.RuleQuery, body: Body) -> object:
    positions = read_positions(body.data, settings())
    reviewed = core.review_game(positions, misere=query.misere, tolerance=query.tolerance)
    return members(reviewed, notes=body.notes)


def _largest_pile() -> int:
    return min(settings().max_grundy_pile, LARGEST_TABLE_PILE)


def _sum_cost(_: JsonQuery, body_bytes: int) -> Cost:
    """A sum is quick once the worker has its Grundy table. Each game has up to three moves."""
    games = min(body_bytes // _SHORTEST_POSITION, settings().max_sum_games)
    return Cost(games > 500 or not has_table(_largest_pile()), 400 * games)


@route(
    bp.post("/sum"),
    takes=JsonQuery,
    reads=lambda limits: limits.max_batch_bytes,
    gives=schemas.SumSchema,
    cost=_sum_cost,
    bulk=True,
)
def sum_of_games(_: JsonQuery, body: Body) -> object:
    limits = settings()
    games = read_positions(body.data, limits)
    limits.max_sum_games.check(len(games), "The games in a sum")
    for index, game in enumerate(games):
        limits.max_grundy_pile.check(max(game), "A pile in a sum", index=index)
    grundy_table(_largest_pile())  # all of it at once, so that only the first sum is heavy
    return members(core.analyse_sum(games), notes=body.notes)


def _pairs_cost(query: schemas.PairsQuery) -> Cost:
    pairs = query.count * (10 if query.explain else 1)
    largest = (query.start + query.count) * (query.tolerance + 3)
    size = pairs * (30 + 3 * _digits(largest))
    return Cost(pairs > 1000 or size > _QUICK_BYTES, size)


@route(
    bp.get("/pairs"),
    takes=schemas.PairsQuery,
    gives=schemas.PairsSchema,
    cost=_pairs_cost,
    bulk=True,
)
def pairs(query: schemas.PairsQuery) -> object:
    found = core.losing_pairs(
        query.start,
        query.count,
        explain=query.explain,
        misere=query.misere,
        tolerance=query.tolerance,
    )
    return {"pairs": found}


def _board_cost(query: schemas.BoardQuery) -> Cost:
    (a, b), arrows = query.window, len(query.path)
    cells = len(a) * len(b) if query.show else 0
    slow = (
        a.stop * b.stop > 128**2
        if query.show == "grundy"
        else cells * (20 + _digits(a.stop, b.stop)) > 100_000
    )
    each = 130 if query.format == "svg" else 4 + _digits(a.stop, b.stop)
    return Cost(slow or arrows > 200, (cells + 2 * len(a) + 2 * arrows) * each)


def _draw(board: Board, query: schemas.BoardQuery) -> Response:
    a, b = query.window
    return svg_answer(board_picture.board(a, b, board.losing, board.values, query.path, query.rule))


@route(
    bp.get("/board"),
    takes=schemas.BoardQuery,
    gives=schemas.BoardSchema,
    cost=_board_cost,
    formats={"svg": _draw},
    bulk=True,
)
def board(query: schemas.BoardQuery) -> Board:
    a, b = query.window
    return core.queen_board(a, b, show=query.show, misere=query.misere, tolerance=query.tolerance)
