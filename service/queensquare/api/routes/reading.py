"""Reading and verifying every entry in a body."""

from collections.abc import Sequence

from flask import Blueprint

from queensquare.api.http import problems
from queensquare.api.http.answers import GridList, GridResult
from queensquare.api.http.body import Body
from queensquare.api.http.route import route
from queensquare.api.http.state import settings
from queensquare.api.routes.verifying import judged
from queensquare.api.schemas import reading as schemas
from queensquare.api.schemas.verifying import VerifyQuery
from queensquare.core.cancellation import checkpoint, checkpointed
from queensquare.core.errors import Refusal
from queensquare.core.squares.rational import ScaledGrid
from queensquare.core.squares.traits import primes_to_test
from queensquare.formats.reading import Entry, Partial, read_puzzles, read_squares, without_zeros
from queensquare.formats.writing.grids import OutputGrid

bp = Blueprint("reading", __name__, url_prefix="/squares")


@route(
    bp.post("/read"),
    takes=schemas.ReadQuery,
    reads=lambda limits: limits.max_body_bytes,
    gives=schemas.ReadSchema,
)
def read(query: schemas.ReadQuery, body: Body) -> GridList:
    found: Sequence[Entry[ScaledGrid] | Entry[Partial]]
    found = (read_puzzles if query.blanks else read_squares)(body.files, settings(), query.order)
    return GridList([_as_read(entry, body) for entry in found])


def _as_read(
    entry: Entry[ScaledGrid] | Entry[Partial], body: Body
) -> GridResult | dict[str, object]:
    if isinstance(entry.square, Refusal):
        return _unreadable(entry.name, entry.square, body.notes + entry.notes)
    if isinstance(entry.square, ScaledGrid):
        grid = OutputGrid.of(entry.square)
    else:
        grid = OutputGrid.of_rows(without_zeros(entry.square, entry.notes))
    members = {"name": entry.name, "order": grid.height, "notes": body.notes + entry.notes}
    return GridResult(members, grid)


def _unreadable(name: str | None, problem: Refusal, notes: list[str]) -> dict[str, object]:
    return {"name": name, "problem": problems.of_entry(problem), "notes": notes}


@route(
    bp.post("/verify/batch"),
    takes=VerifyQuery,
    reads=lambda limits: limits.max_body_bytes,
    gives=schemas.VerdictsSchema,
)
def verify_batch(query: VerifyQuery, body: Body) -> object:
    found = read_squares(body.files, settings(), query.order)
    _check_primes([entry.square for entry in found if isinstance(entry.square, ScaledGrid)])
    results = []
    for entry in found:
        checkpoint()
        notes = body.notes + entry.notes
        if isinstance(entry.square, Refusal):
            results.append(_unreadable(entry.name, entry.square, notes))
        else:
            results.append(judged(entry.square, entry.name, notes, query))
    return {"results": results}


def _check_primes(squares: list[ScaledGrid]) -> None:
    """Testing a large prime takes a thousand times as long as all else that is done with a cell."""
    limits = settings()
    grids = [each.numerators for each in squares if len(each.numerators) <= limits.max_traits_order]
    if sum(grid.size for grid in grids) > limits.max_batch_primes:
        what = "The cells in a batch that must be tested for being prime"
        limits.max_batch_primes.check(sum(map(primes_to_test, checkpointed(grids))), what)
