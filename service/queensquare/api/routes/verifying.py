"""Verifying and transforming squares."""

from flask import Blueprint

from queensquare import core
from queensquare.api.http.answers import GridResult
from queensquare.api.http.body import Body
from queensquare.api.http.cost import STREAM_BYTES, Cost
from queensquare.api.http.route import route
from queensquare.api.http.state import settings
from queensquare.api.schemas import verifying as schemas
from queensquare.api.schemas.base import members
from queensquare.core.squares import transforms
from queensquare.core.squares.rational import ScaledGrid
from queensquare.formats.reading import read_square
from queensquare.formats.writing.grids import Sheet

bp = Blueprint("verifying", __name__, url_prefix="/squares")


def _verify_cost(query: schemas.VerifyQuery, body_bytes: int) -> Cost:
    # 4 KiB holds enough large primes for 20 ms of testing.
    return Cost(body_bytes > 4096, min(body_bytes, STREAM_BYTES) if query.sums else 0)


@route(
    bp.post("/verify"),
    takes=schemas.VerifyQuery,
    reads=lambda limits: limits.max_body_bytes,
    gives=schemas.VerdictSchema,
    cost=_verify_cost,
)
def verify(query: schemas.VerifyQuery, body: Body) -> object:
    square, notes = read_square(body.data, settings(), settings().max_body_order)
    return judged(square, body.notes + notes, query)


def judged(square: ScaledGrid, notes: list[str], query: schemas.VerifyQuery) -> dict[str, object]:
    """The verdict's members, without those that the order is too large for."""
    order, limits = len(square.numerators), settings()
    verdict = core.verify(
        square,
        multimagic=order <= limits.max_multimagic_order,
        traits=order <= limits.max_traits_order,
    )
    return members(verdict, notes=notes, sums=verdict.sums if query.sums else None)


def _transform_cost(query: schemas.TransformQuery, body_bytes: int) -> Cost:
    largest = settings().max_transform_order
    cells = min(body_bytes * transforms.order_after(1, query.ops) ** 2, largest**2)
    searches = any(operation.name == "make_magic" for operation in query.ops)
    return Cost(
        searches or cells > 100**2, cells * (200 if query.format == "svg" and cells < 10**4 else 24)
    )


@route(
    bp.post("/transform"),
    takes=schemas.TransformQuery,
    reads=lambda limits: limits.max_body_bytes,
    gives=schemas.TransformedSchema,
    cost=_transform_cost,
)
def transform(query: schemas.TransformQuery, body: Body) -> GridResult:
    square, notes = read_square(body.data, settings(), settings().max_transform_order)
    order = transforms.order_after(len(square.numerators), query.ops)
    settings().max_transform_order.check(order, "The order of the result", parameter="ops")
    if square.scale.denominator > 1 and Sheet.of(square).big:
        settings().max_big_body_order.check(order, "With fractions past 64 bits, the order")
    result = transforms.apply_operations(square, query.ops)
    verdict = core.verify(result, multimagic=False, traits=False)
    facts = {
        "order": verdict.order,
        "magic": verdict.magic,
        "classification": verdict.classification,
        "magic_constant": verdict.magic_constant,
        "notes": body.notes + notes,
    }
    return GridResult(facts, Sheet.of(result))
