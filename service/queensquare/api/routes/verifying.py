"""Marking one square, or every entry in a body."""

from typing import Any

from flask import Blueprint, Response

from queensquare.api.http import answers, problems
from queensquare.api.http.body import Body
from queensquare.api.http.negotiation import MEDIA_TYPES
from queensquare.api.http.route import route
from queensquare.api.http.state import settings
from queensquare.api.schemas import verifying as schemas
from queensquare.core.cancellation import checkpointed
from queensquare.core.errors import Refusal
from queensquare.core.squares.rational import ScaledGrid, as_text
from queensquare.core.squares.traits import primes_to_test
from queensquare.core.squares.verdict import verify_all
from queensquare.formats.reading import Entry, only_square, read_squares
from queensquare.formats.writing import report

bp = Blueprint("verifying", __name__, url_prefix="/squares")

Result = dict[str, Any]


@route(
    bp.post("/verify"),
    takes=schemas.VerifyQuery,
    reads=lambda limits: limits.max_body_bytes,
    gives=schemas.VerdictSchema,
)
def verify(query: schemas.VerifyQuery, body: Body) -> Result:
    _, entry = only_square(read_squares(body.files, settings(), query.question.order or None))
    return _marked([entry], query, body)[0]


def _report(batch: Result, _: schemas.BatchQuery) -> Response:
    header = "name", "correct", "order", "magic_constant", "remark"
    table = report.as_csv(header, map(_report_line, batch["results"]))
    response = answers.whole_answer(table, MEDIA_TYPES["csv"])
    notes = {note: None for result in batch["results"] for note in result["notes"]}
    answers.add_notes(response, {"notes": list(notes)})
    return response


def _report_line(result: Result) -> list[str]:
    name, correct = result["name"] or "", str(result["correct"]).lower()
    if "problem" in result:
        return [name, correct, "", "", result["problem"]["detail"]]
    constant = "" if result["magic_constant"] is None else as_text(result["magic_constant"])
    remark = " ".join(fault.text for fault in result["faults"])
    return [name, correct, str(result["order"]), constant, remark]


@route(
    bp.post("/verify/batch"),
    takes=schemas.BatchQuery,
    reads=lambda limits: limits.max_body_bytes,
    gives=schemas.VerdictsSchema,
    formats={"csv": _report},
)
def verify_batch(query: schemas.BatchQuery, body: Body) -> Result:
    entries = read_squares(body.files, settings(), query.question.order or None)
    _check_primes([entry.square for entry in entries if isinstance(entry.square, ScaledGrid)])
    results = _marked(entries, query, body)
    summary = {
        "total": len(results),
        "correct": sum(result["correct"] for result in results),
        "unreadable": sum("problem" in result for result in results),
    }
    return {"summary": summary, "results": results}


def _marked(
    entries: list[Entry[ScaledGrid]], query: schemas.VerifyQuery, body: Body
) -> list[Result]:
    """For each entry, its name and notes, and its verdict or its problem."""
    limits = settings()
    squares = [entry.square for entry in entries if isinstance(entry.square, ScaledGrid)]
    query.check_order(max((len(each.numerators) for each in squares), default=0))
    if query.numbers == "primes":
        cells = sum(each.numerators.size for each in squares)
        limits.max_batch_primes.check(cells, "With numbers=primes, the cells")
    verdicts = iter(
        verify_all(
            squares,
            query.question,
            multimagic_up_to=limits.max_multimagic_order,
            traits_up_to=limits.max_traits_order,
        )
    )
    results = []
    for entry in entries:
        if isinstance(entry.square, Refusal):
            members = {"correct": False, "problem": problems.of_entry(entry.square)}
        else:
            members = vars(next(verdicts))
            if not query.sums:
                del members["sums"]
        results.append({"name": entry.name, **members, "notes": body.notes + entry.notes})
    return results


def _check_primes(squares: list[ScaledGrid]) -> None:
    """Testing a large prime takes a thousand times as long as all else that is done with a cell."""
    limits = settings()
    grids = [each.numerators for each in squares if len(each.numerators) <= limits.max_traits_order]
    if sum(grid.size for grid in grids) > limits.max_batch_primes:
        what = "The cells in a batch that must be tested for being prime"
        limits.max_batch_primes.check(sum(map(primes_to_test, checkpointed(grids))), what)
