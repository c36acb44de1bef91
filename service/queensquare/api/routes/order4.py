"""Every square of order 4."""

from flask import Blueprint, Response

from queensquare import core
from queensquare.api.http.answers import svg_answer
from queensquare.api.http.route import route
from queensquare.api.schemas import order4 as schemas
from queensquare.core.squares.order4 import Page, PatternList
from queensquare.formats.writing import square_pictures

bp = Blueprint("order4", __name__, url_prefix="/squares/4")


@route(bp.get("/catalog"), takes=schemas.CatalogQuery, gives=schemas.CatalogSchema)
def catalog(query: schemas.CatalogQuery) -> Page:
    return core.order4_catalog(
        query.kind,
        dudeney_type=query.dudeney_type,
        pattern=query.pattern,
        offset=query.offset,
        limit=query.limit,
    )


def _draw(result: PatternList, _: schemas.PatternsQuery) -> Response:
    return svg_answer(square_pictures.patterns(result.patterns))


@route(
    bp.get("/patterns"),
    takes=schemas.PatternsQuery,
    gives=schemas.PatternsSchema,
    formats={"svg": _draw},
)
def patterns(query: schemas.PatternsQuery) -> PatternList:
    return core.order4_patterns(query.kind)
