"""Whatever is in the app is in the contract, and the other way round."""

import re
from typing import get_args, get_type_hints

import jsonschema_rs
import pytest

import queensquare
from queensquare.api import create_app
from queensquare.api.http.middleware import template
from queensquare.api.schemas.fields import Choice, Flag
from queensquare.core.squares import transforms
from queensquare.core.squares.completion.search import Completion
from queensquare.core.squares.completion.task import REQUIREMENTS
from queensquare.core.squares.construction.methods import METHODS
from queensquare.core.squares.diagnosis import Violation
from queensquare.core.squares.properties import Classification
from queensquare.core.wythoff.explanation import PileFacts
from queensquare.core.wythoff.play import Analysis, Direction
from queensquare.settings import Settings
from tests.contract.document import OPERATIONS, SCHEMAS, WRITTEN
from tests.servers import TOP

APP = create_app(Settings())
VIEWS = {
    (method, template(rule.rule)): APP.view_functions[rule.endpoint]
    for rule in APP.url_map.iter_rules()
    for method in rule.methods - {"HEAD", "OPTIONS"}
    if rule.endpoint != "pages.asset"  # the pages' own files are no interface
}


def test_routes_and_version():
    assert VIEWS.keys() == OPERATIONS.keys()
    assert WRITTEN["info"]["version"] == queensquare.__version__


@pytest.mark.parametrize("route", OPERATIONS, ids=" ".join)
def test_parameters(route):
    loader = VIEWS[route].route.loader if hasattr(VIEWS[route], "route") else None
    taken = {"path": loader.in_path, "query": loader.schema.fields} if loader else {}
    fields = {(place, name): field for place in taken for name, field in taken[place].items()}
    written = {(each["in"], each["name"]): each for each in OPERATIONS[route].get("parameters", [])}
    assert fields.keys() == written.keys()
    for key, field in fields.items():
        schema = written[key]["schema"]
        names = list(field.names.values()) if isinstance(field, Choice) else None
        assert schema.get("enum") == names
        assert (schema.get("type") == "boolean") == isinstance(field, Flag)
        assert written[key].get("required", False) == (key[0] == "path" or field.required)
        if "default" in schema:
            with APP.app_context():
                default = field.load_default
                assert schema["default"] == (default() if callable(default) else default)


@pytest.mark.parametrize(
    ("route", "names"), [("transform", transforms.FORMS), ("complete", REQUIREMENTS)]
)
def test_names_in_lists(route, names):
    parameters = OPERATIONS["POST", f"/squares/{route}"]["parameters"]
    (listed,) = (each for each in parameters if each["name"] in ("ops", "require"))
    assert set(re.findall(r"[a-z]\w+", listed["schema"]["pattern"])) == set(names)


def problem_types():
    sources = [*TOP.glob("service/queensquare/api/http/problems.py"), TOP / "deploy/nginx.conf"]
    text = "".join(path.read_text() for path in sources)
    return {
        f"/problems/{a or b}"
        for a, b in re.findall(r'(?:\d{3}|code), "([a-z-]+)"|/problems/([a-z-]+)', text)
    }


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Classification", get_args(Classification)),
        ("Direction", get_args(Direction)),
        ("Outcome", get_args(get_type_hints(Analysis)["outcome"])),
        ("LineKind", get_args(get_type_hints(Violation)["line"])),
        ("CompletionStatus", get_args(get_type_hints(Completion)["status"])),
        ("WythoffKind", get_args(get_args(get_type_hints(PileFacts)["kind"])[0])),
        ("Promise", {promise for method in METHODS.values() for promise in method.promises}),
        ("ProblemType", problem_types()),
    ],
)
def test_enums_in_answers(name, values):
    assert set(SCHEMAS[name]["enum"]) == set(values)


# Requests whose answers, between them, have every member that the contract knows.
FULL = [
    ("/squares/{n}", "/squares/6?explain=1&", None),
    ("/squares/{n}", f"/squares/{10**15}?rows=1:3&cols=0:2&", None),
    ("/squares/methods", "/squares/methods?", None),
    ("/squares/verify", "/squares/verify?sums=1&", "8 1 6\n3 5 7\n4 9 3"),
    ("/squares/verify", "/squares/verify?", "1 15 14 4 12 6 7 9 8 10 11 5 13 3 2 16"),
    ("/squares/transform", "/squares/transform?ops=compose:3&", "Title\n1"),
    ("/squares/4/catalog", "/squares/4/catalog?limit=2&", None),
    ("/squares/4/patterns", "/squares/4/patterns?", None),
    ("/squares/complete", "/squares/complete?", "Title\n8 1 _\n_ _ _\n_ _ _"),
    ("/squares/{n}/puzzle", "/squares/4/puzzle?", None),
    ("/wythoff/{a}/{b}", f"/wythoff/{10**400}/14?explain=1&", None),
    ("/wythoff/{a}/{b}/line", "/wythoff/12/14/line?", None),
    ("/wythoff/batch", "/wythoff/batch?", '{"positions": [[0, 0], [5, 7]]}'),
    ("/wythoff/pairs", "/wythoff/pairs?", None),
    ("/wythoff/pairs", "/wythoff/pairs?explain=1&", None),
    ("/wythoff/board", "/wythoff/board?", None),
    ("/wythoff/board", "/wythoff/board?show=grundy&", None),
]


def with_strings(value, schema):
    """What `ints=string` must make of a value. Fails on a member that the contract lacks."""
    if value is None or schema.get("title") == "BigInteger":
        assert not isinstance(value, str)
        return None if value is None else str(value)
    if "oneOf" in schema:
        return with_strings(value, schema["oneOf"][0])
    if isinstance(value, dict):
        return {key: with_strings(item, schema["properties"][key]) for key, item in value.items()}
    if isinstance(value, list):
        return [with_strings(item, schema["items"]) for item in value]
    return value


@pytest.mark.parametrize(("path", "url", "body"), FULL, ids=range(len(FULL)))
def test_members_and_which_of_them_are_big(client, path, url, body):
    method = "POST" if body else "GET"
    schema = OPERATIONS[method, path]["responses"]["200"]["content"]["application/json"]["schema"]
    numbers, strings = (
        client.open(f"{url}ints={ints}", method=method, data=body).json
        for ints in ("number", "string")
    )
    assert strings == with_strings(numbers, schema)
    jsonschema_rs.validate(schema, strings)
