"""Health and metrics."""

from flask import Blueprint, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

import queensquare
from queensquare.api.http import metrics
from queensquare.api.http.route import route
from queensquare.api.schemas.base import JsonQuery, Query
from queensquare.api.schemas.monitoring import HealthSchema

bp = Blueprint("monitoring", __name__)


@bp.after_request
def _never_stored(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response


@route(bp.get("/health"), takes=JsonQuery, gives=HealthSchema, cached=False)
def health(_: JsonQuery) -> dict[str, str]:
    return {"status": "ok", "version": queensquare.__version__}


@route(bp.get("/metrics"), takes=Query, gives=None, cached=False)
def prometheus_metrics(_: Query) -> Response:
    return Response(metrics.exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4)
