"""Transforming squares."""

from flask import Blueprint

from queensquare.api.http.answers import GridResult
from queensquare.api.http.body import Body
from queensquare.api.http.route import route
from queensquare.api.http.state import settings
from queensquare.api.schemas import transforming as schemas
from queensquare.core.squares import transforms
from queensquare.core.squares.properties import classify, line_sums
from queensquare.formats.reading import only_square, read_squares
from queensquare.formats.writing.grids import OutputGrid

bp = Blueprint("transforming", __name__, url_prefix="/squares")


@route(
    bp.post("/transform"),
    takes=schemas.TransformQuery,
    reads=lambda limits: limits.max_body_bytes,
    gives=schemas.TransformedSchema,
)
def transform(query: schemas.TransformQuery, body: Body) -> GridResult:
    found = read_squares(body.files, settings(), limit=settings().max_transform_order)
    square, entry = only_square(found)
    order = transforms.order_after(len(square.numerators), query.ops)
    settings().max_transform_order.check(order, "The order of the result", parameter="ops")
    if square.scale.denominator > 1 and OutputGrid.of(square).big:
        settings().max_big_body_order.check(order, "With fractions past 64 bits, the order")
    result = transforms.apply_operations(square, query.ops)
    sums = line_sums(result.numerators)  # a whole verdict would take up to four times as long
    facts = {
        "order": order,
        "magic": sums.magic,
        "classification": classify(result.numerators, sums),
        "magic_constant": None if sums.constant is None else result.scale.number(sums.constant),
        "notes": body.notes + entry.notes,
    }
    return GridResult(facts, OutputGrid.of(result))
