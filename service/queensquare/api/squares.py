"""The routes for magic squares."""

from collections.abc import Mapping

from flask import Blueprint, Response
from werkzeug.routing import BaseConverter

from queensquare.api import squares_schemas as schemas
from queensquare.api.answers import SVG, bulk_answer, json_answer, sheet_answer, whole_answer
from queensquare.api.body import read_body
from queensquare.api.limits import heavy, settings
from queensquare.api.query import Query, takes
from queensquare.core.errors import NotApplicable
from queensquare.core.squares import order4, properties, puzzles, transforms, verdict
from queensquare.core.squares.completion import search
from queensquare.core.squares.construction.methods import METHODS, methods_for
from queensquare.core.squares.construction.square import MagicSquare, explain, magic_square
from queensquare.core.squares.grid import dtype_for
from queensquare.formats.reading import read_partial, read_square
from queensquare.formats.writing import square_pictures
from queensquare.formats.writing.grids import Sheet

bp = Blueprint("squares", __name__, url_prefix="/squares")


class OrderConverter(BaseConverter):
    """Any text, so that `-3` gets a 400 and not a 404; but `GET /squares/verify` stays a 405."""

    regex = r"(?!(?:verify|transform|complete)\Z)[^/]+"
    part_isolating = True


@bp.get("/<order:n>")
@takes(schemas.BuildParameters, cacheable=True, n=schemas.ORDER)
def build(query: Query) -> Response:
    square = magic_square(
        query.n, query.method, start=query.start, step=query.step, seed=query.seed
    )
    rows, cols = query.rows or range(query.n), query.cols or range(query.n)
    _check_size(square, max(len(rows), len(cols)))
    members = {"order": query.n, "method": square.method, "magic_constant": square.magic_constant}
    if query.rows or query.cols:
        corner = {"row": rows.start, "col": cols.start}
        members["window"] = corner | {"height": len(rows), "width": len(cols)}
    if query.explain:
        if query.format != "json" or "window" in members:
            raise NotApplicable("explain works in JSON only, with no window.", parameter="explain")
        settings().max_picture_side.check(query.n, "With explain, the order", parameter="n")
        members["explanation"] = explain(square)
    sheet = Sheet(len(rows), len(cols), square.bounds, square.blocks(rows, cols))
    return sheet_answer(sheet, schemas.SquareSchema, members, query)


def _check_size(square: MagicSquare, side: int) -> None:
    limits, (low, high) = settings(), square.bounds
    limits.max_side.check(side, "Use rows and cols for a window: the side of one answer")
    if dtype_for(low, high) is object:
        limits.max_big_side.check(side, "With values past 64 bits, the side of one answer")
    if max(-low, high) >= 10**limits.max_cell_digits:
        raise limits.max_cell_digits.refusal("The digits in a cell")
    if square.seed is not None:
        limits.max_seeded_order.check(square.order, "With a seed, the order", parameter="seed")
        heavy(square.order > 10_000)  # a seed shuffles every line, however small the window


@bp.get("/methods")
@takes(schemas.MethodsParameters, cacheable=True)
def methods(query: Query) -> Response:
    fitting = METHODS.values() if query.order is None else methods_for(query.order)
    return json_answer(schemas.MethodsSchema, {"methods": fitting}, query)


@bp.post("/verify")
@takes(schemas.VerifyParameters)
def verify(query: Query) -> Response:
    grid, notes = read_square(read_body("max_body_bytes"), settings(), settings().max_body_order)
    result = verdict.verify(grid, multimagic=len(grid) <= settings().max_multimagic_order)
    members = vars(result) | {"notes": notes}
    if not query.sums:
        del members["sums"]
    return json_answer(schemas.VerdictSchema, members, query)


@bp.post("/transform")
@takes(schemas.TransformParameters)
def transform(query: Query) -> Response:
    settings().max_operations.check(len(query.ops), "The operations", parameter="ops")
    grid, notes = read_square(
        read_body("max_body_bytes"), settings(), settings().max_transform_order
    )
    order = transforms.order_after(len(grid), query.ops)
    settings().max_transform_order.check(order, "The order of the result", parameter="ops")
    heavy(order > 100 or any(operation.name == "make_magic" for operation in query.ops))
    grid = transforms.apply(grid, query.ops)
    sums = properties.line_sums(grid)
    members = {
        "order": order,
        "magic": sums.magic,
        "classification": properties.classify(grid, sums),
        "magic_constant": sums.constant,
    }
    return sheet_answer(Sheet.of(grid), schemas.TransformedSchema, _noted(members, notes), query)


def _noted(members: Mapping[str, object], notes: list[str]) -> Mapping[str, object]:
    return {**members, "notes": notes} if notes else members


@bp.get("/4/catalog")
@takes(schemas.CatalogParameters, cacheable=True)
def catalog(query: Query) -> Response:
    magic = query.kind == "magic"
    page = order4.catalog(magic, query.dudeney_type, query.pattern, query.offset, query.limit)
    return bulk_answer(schemas.CatalogSchema, page, query)


@bp.get("/4/patterns")
@takes(schemas.PatternsParameters, cacheable=True)
def patterns(query: Query) -> Response:
    counts = order4.pattern_counts(query.kind == "magic")
    if query.format == "svg":
        return whole_answer(square_pictures.patterns(counts), SVG)
    return bulk_answer(schemas.PatternsSchema, {"patterns": counts}, query)


@bp.post("/complete")
@takes(schemas.CompleteParameters)
def complete(query: Query) -> Response:
    heavy()
    cells, notes = read_partial(read_body("max_body_bytes"), settings())
    completion = search.complete(
        cells,
        numbers=query.numbers,
        magic_constant=query.sum,
        require=query.require,
        limit=query.limit,
        timeout=query.timeout,
    )
    return bulk_answer(schemas.CompletionSchema, _noted(vars(completion), notes), query)


@bp.get("/<order:n>/puzzle")
@takes(schemas.PuzzleParameters, cacheable=True, n=schemas.ORDER)
def puzzle(query: Query) -> Response:
    heavy()
    made = puzzles.puzzle(query.n, query.difficulty, seed=query.seed)
    return json_answer(schemas.PuzzleSchema, made, query)
