"""Reading and verifying every square in a body."""

from flask import Blueprint

from queensquare.api.http.answers import GridList, GridResult
from queensquare.api.http.body import Body
from queensquare.api.http.route import route
from queensquare.api.http.state import settings
from queensquare.api.routes.verifying import judged
from queensquare.api.schemas import reading as schemas
from queensquare.api.schemas.verifying import VerifyQuery
from queensquare.core.cancellation import checkpoint, checkpointed
from queensquare.core.squares.rational import ScaledGrid
from queensquare.core.squares.traits import primes_to_test
from queensquare.formats.reading import read_partials, read_squares
from queensquare.formats.writing.grids import OutputGrid

bp = Blueprint("reading", __name__, url_prefix="/squares")


@route(
    bp.post("/read"),
    takes=schemas.ReadQuery,
    reads=lambda limits: limits.max_body_bytes,
    gives=schemas.ReadSchema,
)
def read(query: schemas.ReadQuery, body: Body) -> GridList:
    if query.blanks:
        found = [
            (OutputGrid.of_rows(rows), notes)
            for rows, notes in read_partials(body.data, settings())
        ]
    else:
        found = [
            (OutputGrid.of(square), notes) for square, notes in read_squares(body.data, settings())
        ]
    return GridList(
        [
            GridResult({"order": grid.height, "notes": body.notes + notes}, grid)
            for grid, notes in found
        ]
    )


@route(
    bp.post("/verify/batch"),
    takes=VerifyQuery,
    reads=lambda limits: limits.max_body_bytes,
    gives=schemas.VerdictsSchema,
)
def verify_batch(query: VerifyQuery, body: Body) -> object:
    squares = read_squares(body.data, settings())
    _check_primes([square for square, _ in squares])
    results = []
    for square, notes in squares:
        checkpoint()
        results.append(judged(square, body.notes + notes, query))
    return {"results": results}


def _check_primes(squares: list[ScaledGrid]) -> None:
    """Testing a large prime takes a thousand times as long as all else that is done with a cell."""
    limits = settings()
    grids = [each.numerators for each in squares if len(each.numerators) <= limits.max_traits_order]
    if sum(grid.size for grid in grids) > limits.max_batch_primes:
        what = "The cells in a batch that must be tested for being prime"
        limits.max_batch_primes.check(sum(map(primes_to_test, checkpointed(grids))), what)
