"""The address in a problem's `type` describes that type."""

from flask import Blueprint, abort

from queensquare.api.http.problems import DESCRIPTIONS, type_and_title
from queensquare.api.http.route import route
from queensquare.api.schemas.problems import ProblemTypeQuery, ProblemTypeSchema

bp = Blueprint("problems", __name__, url_prefix="/problems")


@route(bp.get("/<name>"), takes=ProblemTypeQuery, gives=ProblemTypeSchema)
def describe(query: ProblemTypeQuery) -> dict[str, object]:
    description = DESCRIPTIONS.get(query.name) or abort(404)
    return type_and_title(query.name) | {"description": description}
