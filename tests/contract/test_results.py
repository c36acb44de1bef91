"""A result, its schema and the contract have the same members, so that none is lost on the way."""

import json
from dataclasses import is_dataclass

import jsonschema_rs
import msgspec
import pytest
from marshmallow.fields import Nested

from queensquare.api.http import answers
from queensquare.api.schemas.base import members
from queensquare.api.schemas.building import SquareSchema
from queensquare.api.schemas.reading import ReadSquareSchema
from queensquare.api.schemas.transforming import TransformedSchema
from tests.contract.document import OPERATIONS, VIEWS, json_schema
from tests.tools import send

# Requests whose answers, between them, have every member that the contract knows.
FULL = [
    ("/squares/{n}", "/squares/6?explain=1&", None),
    ("/squares/{n}", f"/squares/{10**15}?rows=1:3&cols=0:2&", None),
    ("/squares/methods", "/squares/methods?", None),
    ("/squares/verify", "/squares/verify?sums=1&", "8 1 6\n3 5 7\n4 9 3"),
    ("/squares/verify", "/squares/verify?", "1 15 14 4 12 6 7 9 8 10 11 5 13 3 2 16"),
    ("/squares/verify/batch", "/squares/verify/batch?sums=1&", "[[[1]], [[1, 2], [3, null]]]"),
    ("/squares/read", "/squares/read?blanks=1&", "Ada\n8 1/2 _\n3 5 7\n4 9 2\n\nBen\n8 1 6"),
    ("/squares/transform", "/squares/transform?ops=compose:3&", "Title\n8 1 6\n3 5 7\n4 9 2"),
    ("/squares/4/catalog", "/squares/4/catalog?limit=2&", None),
    ("/squares/4/patterns", "/squares/4/patterns?", None),
    ("/squares/complete", "/squares/complete?", "Title\n8 1 _\n_ _ _\n_ _ _"),
    ("/squares/complete", "/squares/complete?explain=1&", "16 2 _\n_ 10 _\n_ _ _"),
    (
        "/squares/complete",
        "/squares/complete?explain=1&sum=16&numbers=fractions&",
        "1 2 _\n_ _ _\n_ _ _",
    ),
    (
        "/squares/complete",
        "/squares/complete?product=216&count=1&explain=1&",
        "18 _ _\n_ _ _\n_ _ _",
    ),
    ("/squares/nearest", "/squares/nearest?by=total&", f"8 1 6\n3 5 7\n4 9 {2**60}"),
    ("/squares/{n}/puzzle", "/squares/4/puzzle?", None),
    ("/squares/{n}", "/squares/3?sum=16&", None),
    ("/squares/{n}/worksheet", "/squares/4/worksheet?count=2&start=-3:9&", None),
    ("/wythoff/{a}/{b}", "/wythoff/12/14?", None),
    ("/wythoff/{a}/{b}", f"/wythoff/{10**400}/14?explain=1&", None),
    ("/wythoff/{a}/{b}/line", "/wythoff/12/14/line?", None),
    ("/wythoff/batch", "/wythoff/batch?", '{"positions": [[0, 0], [5, 7]]}'),
    ("/wythoff/{a}/{b}/move", "/wythoff/12/14/move?level=2&", None),
    ("/wythoff/{a}/{b}/hint", f"/wythoff/{10**30}/14/hint?", None),
    ("/wythoff/puzzle", "/wythoff/puzzle?", None),
    ("/wythoff/puzzle", f"/wythoff/puzzle?moves={10**30}&", None),
    ("/wythoff/review", "/wythoff/review?", '{"positions": [[5, 7], [5, 5], [0, 0]]}'),
    ("/wythoff/sum", "/wythoff/sum?", '{"positions": [[5, 7], [1, 9]]}'),
    ("/wythoff/pairs", "/wythoff/pairs?", None),
    ("/wythoff/pairs", "/wythoff/pairs?explain=1&", None),
    ("/wythoff/board", "/wythoff/board?", None),
    ("/wythoff/board", "/wythoff/board?show=grundy&", None),
    ("/health", "/health?", None),
    ("/problems/{name}", "/problems/busy?", None),
]
BIG = 2**53  # the least that a double cannot tell from its neighbour
# Requests whose answers have integers on both sides of that.
FULL += [
    ("/squares/{n}", f"/squares/3?start={BIG - 8}&", None),
    ("/squares/{n}", f"/squares/3?start={BIG - 9}&", None),
    ("/squares/{n}", f"/squares/3?start={-BIG}&step={BIG // 4}&", None),
    ("/squares/verify", "/squares/verify?sums=1&", f"8 1 6\n3 5 7\n4 {BIG} {BIG}"),
    ("/squares/verify/batch", "/squares/verify/batch?", f"[[[{BIG}]], [[1]]]"),
    ("/squares/read", "/squares/read?", f"[[[1, 2], [3, {BIG}]], [[1, 2], [3, 4]]]"),
    ("/squares/read", "/squares/read?blanks=1&", f"[[1, null], [3, {-BIG}]]"),
    ("/squares/transform", "/squares/transform?ops=transpose&", f"[[1, 2], [3, {BIG}]]"),
    ("/squares/{n}/worksheet", f"/squares/3/worksheet?count=3&start={BIG - 5}&", None),
    ("/wythoff/{a}/{b}", f"/wythoff/{BIG - 1}/{BIG}?", None),
    ("/wythoff/{a}/{b}/move", f"/wythoff/{BIG * 2}/{BIG * 3}/move?", None),
    ("/wythoff/{a}/{b}/line", f"/wythoff/{BIG * 2}/{BIG * 3}/line?limit=4&", None),
    ("/wythoff/batch", "/wythoff/batch?", f"[[1, 2], [{BIG}, 7]]"),
    ("/wythoff/review", "/wythoff/review?", f"[[{BIG}, 7], [4, 7]]"),
    ("/wythoff/pairs", f"/wythoff/pairs?start={BIG // 2}&count=2&explain=1&", None),
    ("/wythoff/board", f"/wythoff/board?a={BIG}:{BIG + 2}&b=0:2&show=remoteness&", None),
]
each_request = pytest.mark.parametrize(
    ("path", "url", "body"), FULL, ids=[url[:60] for _, url, _ in FULL]
)
JSON_ROUTES = [route for route, operation in OPERATIONS.items() if json_schema(operation)]


def test_every_json_route_is_among_the_requests():
    assert {path for path, _, _ in FULL} == {path for _, path in JSON_ROUTES}


def inner(schema):
    """The object that a member of the contract holds, within any lists and choices."""
    if "oneOf" in schema:
        choices = [inner(each) for each in schema["oneOf"] if each.get("type") != "null"]
        return {"properties": {k: v for each in choices for k, v in each["properties"].items()}}
    return inner(schema["items"]) if "items" in schema else schema


def dumped_names(schema):
    for name, field in schema.fields.items():
        yield name, field.schema if isinstance(field, Nested) else None


def written_names(schema):
    streamed = isinstance(schema, SquareSchema | TransformedSchema | ReadSquareSchema)
    return {*schema.fields, *["square"] * streamed}


def assert_same_members(schema, contract):
    assert written_names(schema) == set(contract["properties"]), type(schema).__name__
    for name, nested in dumped_names(schema):
        if nested:
            assert_same_members(nested, inner(contract["properties"][name]))


@pytest.mark.parametrize("route", JSON_ROUTES, ids=" ".join)
def test_a_schema_has_the_contracts_members(route):
    assert_same_members(VIEWS[route].route.schema, json_schema(OPERATIONS[route]))


@pytest.fixture
def written(monkeypatch):
    """The schema and the result of the last answer."""
    calls, write = [], answers.json_answer
    monkeypatch.setattr(answers, "json_answer", lambda *given: calls.append(given) or write(*given))
    return lambda: calls[-1][:2]


def assert_nothing_lost(result, schema):
    if isinstance(result, answers.GridResult):
        assert_nothing_lost(result.members, schema)
    elif isinstance(result, list):
        for item in result:
            assert_nothing_lost(item, schema)
    elif result is not None:
        assert is_dataclass(result) or isinstance(result, dict | msgspec.Struct)
        held = result if isinstance(result, dict) else members(result)
        assert set(held) <= written_names(schema), type(schema).__name__
        for name, nested in dumped_names(schema):
            if nested:
                assert_nothing_lost(held.get(name), nested)


@each_request
def test_every_field_of_a_result_is_in_its_schema(client, written, path, url, body):
    answer = send(client, url, body)
    schema, result = written()
    assert_nothing_lost(result, schema)
    if schema.mirrors_result:
        assert answer.json == json.loads(answers.dumped(schema, result, "auto"))


def with_strings(value, schema):
    """What `ints=string` must make of a value. Fails on a member that the contract lacks."""
    if value is None or schema.get("title") in ("BigInteger", "ExactNumber"):
        assert not isinstance(value, str) or schema["title"] == "ExactNumber"
        return None if value is None else str(value)
    if "oneOf" in schema:
        return with_strings(value, inner(schema) if type(value) is dict else schema["oneOf"][0])
    if isinstance(value, dict):
        return {key: with_strings(item, schema["properties"][key]) for key, item in value.items()}
    if isinstance(value, list):
        return [with_strings(item, schema["items"]) for item in value]
    return value


@each_request
def test_answers_keep_the_contract_and_big_numbers_become_strings(client, path, url, body):
    schema = json_schema(OPERATIONS["POST" if body else "GET", path])
    numbers, strings = (
        send(client, f"{url}ints={ints}", body).json for ints in ("number", "string")
    )
    assert strings == with_strings(numbers, schema)
    jsonschema_rs.validate(schema, numbers)
    jsonschema_rs.validate(schema, strings)


def with_safe_numbers(value, is_grid=False):
    """What the default must make of an answer that was asked for with `ints=number`."""
    if is_grid and any(type(cell) is int and abs(cell) >= BIG for row in value for cell in row):
        return [[None if cell is None else str(cell) for cell in row] for row in value]
    if isinstance(value, dict):
        grids = [name for name in ("square", "solution") if value.get(name)]
        return {name: with_safe_numbers(item, name in grids) for name, item in value.items()}
    if isinstance(value, list):
        return [with_safe_numbers(item) for item in value]
    return str(value) if type(value) is int and abs(value) >= BIG else value


@each_request
def test_by_default_no_number_is_one_that_javascript_would_round(client, path, url, body):
    numbers = send(client, f"{url}ints=number", body).json
    if "window" in numbers:  # its cells have the type of the whole square's
        numbers["square"] = [list(map(str, row)) for row in numbers["square"]]
    assert send(client, url, body).json == with_safe_numbers(numbers)
