"""Whatever is in the app is in the contract, and the other way round."""

import re
from typing import get_args, get_type_hints

import pytest

import queensquare
from queensquare.api.http.problems import DESCRIPTIONS
from queensquare.api.schemas.fields import Choice, Flag
from queensquare.core.squares import transforms
from queensquare.core.squares.completion.complete import Completion
from queensquare.core.squares.construction.methods import METHODS
from queensquare.core.squares.diagnosis import Violation
from queensquare.core.squares.properties import Classification
from queensquare.core.squares.question import REQUIREMENTS
from queensquare.core.squares.question.faults import FaultKind
from queensquare.core.wythoff.explanation import PileFacts
from queensquare.core.wythoff.moves import Direction
from queensquare.core.wythoff.play import Analysis
from queensquare.core.wythoff.review import Grade, Player
from tests.contract.document import APP, OPERATIONS, SCHEMAS, VIEWS, WRITTEN
from tests.servers import TOP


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
        ("FaultKind", get_args(FaultKind)),
        ("Direction", get_args(Direction)),
        ("Grade", get_args(Grade)),
        ("Player", get_args(Player)),
        ("Outcome", get_args(get_type_hints(Analysis)["outcome"])),
        ("LineKind", get_args(get_type_hints(Violation)["line"])),
        ("CompletionStatus", get_args(get_type_hints(Completion)["status"])),
        ("WythoffKind", get_args(get_args(get_type_hints(PileFacts)["kind"])[0])),
        ("Promise", {promise for method in METHODS.values() for promise in method.promises}),
        ("ProblemType", problem_types()),
        ("ProblemType", {f"/problems/{name}" for name in DESCRIPTIONS}),
    ],
)
def test_enums_in_answers(name, values):
    assert set(SCHEMAS[name]["enum"]) == set(values)
