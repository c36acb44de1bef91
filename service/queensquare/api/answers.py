"""From a result to a response."""

from collections.abc import Iterator
from functools import cache
from types import SimpleNamespace

import msgspec
from flask import Response
from marshmallow import Schema

from queensquare.api.fields import AS_STRINGS
from queensquare.api.limits import LIGHT_ANSWER_BYTES, heavy, settings
from queensquare.formats.writing import grids, square_pictures
from queensquare.formats.writing.grids import Sheet

JSON, SVG = "application/json", "image/svg+xml"
MEDIA_TYPES = {
    "json": JSON,
    "csv": "text/csv",
    "text": "text/plain",
    "npy": "application/x-npy",
    "svg": SVG,
}


@cache
def _instance(schema: type[Schema]) -> Schema:
    return schema()


def _dumped(schema: type[Schema], result: object, query: SimpleNamespace) -> bytes:
    AS_STRINGS.set(query.ints == "string")
    return msgspec.json.encode(_instance(schema).dump(result))


def json_answer(schema: type[Schema], result: object, query: SimpleNamespace) -> Response:
    return whole_answer(_dumped(schema, result, query) + b"\n", JSON)


def bulk_answer(schema: type[Schema], result: object, query: SimpleNamespace) -> Response:
    """For a result that already has the schema's shape: `dump` would cost more than the solving,
    so it runs only to find the numbers that become strings."""
    if query.ints == "string":
        return json_answer(schema, result, query)
    return whole_answer(msgspec.json.encode(result) + b"\n", JSON)


def sheet_answer(
    sheet: Sheet, schema: type[Schema], members: object, query: SimpleNamespace
) -> Response:
    """A grid in the format asked for. In JSON the members come first."""
    if query.format == "svg":
        side = max(sheet.height, sheet.width)
        settings().max_picture_side.check(side, "The side of a picture", parameter="format")
        return whole_answer(square_pictures.square(sheet), SVG)
    if query.format == "json":
        opening = _dumped(schema, members, query)
        chunks = grids.as_json(sheet, opening, strings=query.ints == "string")
    else:
        write = {"csv": grids.as_csv, "text": grids.as_text, "npy": grids.as_npy}
        chunks = write[query.format](sheet)
    if sheet.height * sheet.width * (sheet.cell_width + 1) > LIGHT_ANSWER_BYTES:
        return _streamed(chunks, MEDIA_TYPES[query.format])
    return whole_answer(b"".join(chunks), MEDIA_TYPES[query.format])


def whole_answer(body: bytes, media_type: str) -> Response:
    if len(body) > LIGHT_ANSWER_BYTES:
        return _streamed(iter([body]), media_type)
    return Response(body, mimetype=media_type)


def _streamed(chunks: Iterator[bytes], media_type: str) -> Response:
    heavy()
    headers = {"X-Accel-Buffering": "no"}  # nginx then neither buffers nor caches it
    return Response(chunks, headers=headers, mimetype=media_type)
