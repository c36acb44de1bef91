"""The command takes what its routes take, and gives what they give."""

import json
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

import click
import pytest

from queensquare.api.http.query import QueryLoader
from queensquare.api.schemas.base import optional, parameter
from queensquare.api.schemas.fields import Choice, Flag
from queensquare.api.schemas.puzzles import PuzzleQuery
from queensquare.command import options, program
from tests.contract.document import OPERATIONS
from tests.tools import send

ROUTES = {
    "build": ("GET", "/squares/{n}"),
    "verify": ("POST", "/squares/verify/batch"),
    "complete": ("POST", "/squares/complete"),
    "transform": ("POST", "/squares/transform"),
    "puzzle": ("GET", "/squares/{n}/puzzle"),
    "worksheet": ("GET", "/squares/{n}/worksheet"),
    "wythoff": ("GET", "/wythoff/{a}/{b}"),
}
SAME = [
    ("build 5 --method knight --seed 3 --json", "/squares/5?method=knight&seed=3", None),
    ("build 3 --start -4 --step=1/2 --format csv", "/squares/3?start=-4&step=1/2&format=csv", None),
    ("build 600 --rows 2:500 --format npy", "/squares/600?rows=2:500&format=npy", None),
    ("build 4 --explain --ints string --json", "/squares/4?explain=true&ints=string", None),
    ("build 4 --format svg", "/squares/4?format=svg", None),
    ("build 2 --json", "/squares/2", None),
    ("build 3 --seed x --json", "/squares/3?seed=x", None),
    ("verify --order 3 --sums --json", "/squares/verify/batch?order=3&sums=true", "class.csv"),
    ("verify --sum 18 --format csv", "/squares/verify/batch?sum=18&format=csv", "class.csv"),
    ("complete --explain --json", "/squares/complete?explain=true", "puzzle.txt"),
    ("complete --sum 16 --json", "/squares/complete?sum=16", "puzzle.txt"),
    ("complete --format svg", "/squares/complete?format=svg", "puzzle.txt"),
    (
        "transform --ops rotate90,shift:1:2,complement --json",
        "/squares/transform?ops=rotate90,shift:1:2,complement",
        "ada.txt",
    ),
    ("build 3 --sum 15 --sum 18 --json", "/squares/3?sum=15&sum=18", None),
    ("build 3 --explain --explain --json", "/squares/3?explain=true&explain=true", None),
    ("transform --ops a --ops b --json", "/squares/transform?ops=a&ops=b", "ada.txt"),
    ("puzzle 4 --difficulty hard --json", "/squares/4/puzzle?difficulty=hard", None),
    (
        "worksheet 3 --title 'Zoë & 5+b' --start 1:9 --format html",
        "/squares/3/worksheet?title=Zo%C3%AB%20%26%205%2Bb&start=1:9&format=html",
        None,
    ),
    (f"wythoff 12 {10**30} --misere --json", f"/wythoff/12/{10**30}?misere=true", None),
]


@pytest.mark.parametrize(("words", "url", "file"), SAME, ids=[words for words, _, _ in SAME])
def test_the_output_is_the_routes_own_answer(run, client, words, url, file):
    body = file and Path(file).read_bytes()
    assert run(words, body).stdout_bytes == send(client, url, body).data


@pytest.mark.parametrize("format", ["json", "csv"])
def test_several_files_are_marked_as_one_form_is(run, client, format):
    Path("empty.txt").touch()
    names = ["ben.txt", "class.csv", "empty.txt", "ada.txt"]
    form = {"file": [(BytesIO(Path(name).read_bytes()), name) for name in names]}
    answer = send(client, f"/squares/verify/batch?format={format}", form)
    assert run(["verify", *names, "--format", format]).stdout_bytes == answer.data


@pytest.mark.parametrize("name", ROUTES)
def test_every_parameter_in_the_contract_is_an_option_or_an_argument(name):
    command = program.get_command(click.Context(program), name)
    taken = {each.opts[0] for each in command.params} - {"--json", "file", "files"}
    parameters = OPERATIONS[ROUTES[name]]["parameters"]
    assert taken == {"--" * (each["in"] == "query") + each["name"] for each in parameters}


def test_a_new_parameter_needs_no_work():
    @dataclass(frozen=True)
    class Richer(PuzzleQuery):
        with_key: bool = parameter(Flag())
        paper: str | None = optional(Choice(["a4", "letter"]))

    command = click.Command("puzzle", params=options.of_route(QueryLoader(Richer), {}))
    context = command.make_context("puzzle", ["3", "--with-key", "--paper", "a4"])
    given = {name: context.params[name] for name in ("seed", "with_key", "paper")}
    assert options.query_string(given) == "with_key=true&paper=a4"
    assert "One of a4, letter." in command.get_help(context)


@pytest.mark.parametrize(
    ("words", "given", "message"),
    [
        pytest.param("build 2", "", "No normal magic square of order 2", id="no such square"),
        pytest.param("build methods", "", "n must be an integer", id="another route's path"),
        pytest.param("build 3 --seed 1&sum=5", "", "--seed must be an integer", id="a bad value"),
        pytest.param("build 20000", "", "QUEENSQUARE_MAX_SIDE sets this", id="over a limit"),
        pytest.param("verify", "", "The input is empty.", id="no input"),
        pytest.param("verify ada.txt -", "", "-: The input is empty.", id="no input among files"),
        pytest.param("verify ada.txt nope.txt", "", "nope.txt: No such file", id="a missing file"),
        pytest.param("complete nope.txt", "", "nope.txt: No such file", id="a missing puzzle"),
        pytest.param("verify .", "", "Name its files, as in ./*", id="a folder"),
        pytest.param("complete .", "", "Name its files, as in ./*", id="a folder for a puzzle"),
        pytest.param("verify ada.txt -", "[[1e200]]", "-: The digits in", id="one over a limit"),
        pytest.param("verify --sum 15 --sum 18", "", "'sum' is repeated", id="a repeated option"),
        pytest.param("verify --order 3 --numbers normal --sum 16", "", "16", id="a bad question"),
        pytest.param("transform class.csv --ops rotate90", "", "this command takes one", id="two"),
        pytest.param("transform --ops rotate90", "1 2 3 4 5", "5 cells", id="not a square"),
        pytest.param("build 3 --explain --format csv", "", "without --format", id="explained CSV"),
        pytest.param("wythoff 3 5 --tolerance 1 --explain", "", "tolerance of 0", id="a clash"),
    ],
)
def test_a_refusal_is_one_line_with_no_word_of_http(run, words, given, message):
    result = run(words, given)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr and result.stderr.count("\n") == 1
    assert not any(word in result.stderr for word in ("body", "route", "curl", "/squares"))


@pytest.mark.parametrize(
    "words",
    ["", "biuld 3", "build", "build 3 --colour", "build 3 --json --format csv", "transform"],
)
def test_a_wrong_call_shows_the_usage(run, words):
    result = run(words)
    assert (result.exit_code, result.stdout) == (2, "") and "Usage:" in result.stderr


@pytest.mark.parametrize("output", ["", "--json", "--format csv"], ids=["person", "json", "csv"])
@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("verify ada.txt", 0),
        ("verify ada.txt ben.txt", 1),
        ("verify class.csv", 1),
        ("verify ada.txt --sum 18", 1),
        ("complete puzzle.txt", 0),
        ("complete puzzle.txt --sum 16", 1),
        ("transform ben.txt --ops rotate90", 0),
        ("puzzle 2", 2),
    ],
)
def test_the_exit_code_does_not_depend_on_the_output(run, words, output, code):
    assert run(f"{words} {output}").exit_code == code


def test_the_limits_are_the_services_and_hold_for_each_file(run):
    one_square = {"QUEENSQUARE_MAX_BATCH_SQUARES": "1"}
    assert run("verify ada.txt ada.txt", env=one_square).exit_code == 0
    assert "class.csv: The squares" in run("verify ada.txt class.csv", env=one_square).stderr
    for size, code in [(18, 0), (17, 2)]:
        limit = {"QUEENSQUARE_MAX_BODY_BYTES": str(size)}
        assert run("verify ada.txt", env=limit).exit_code == code
        assert run("verify", Path("ada.txt").read_bytes(), env=limit).exit_code == code
    wide = run("build 10001 --rows 0:1 --json", env={"QUEENSQUARE_MAX_SIDE": "10001"})
    assert len(json.loads(wide.stdout)["square"][0]) == 10001


def test_a_bad_setting_is_refused_but_does_not_stop_the_help(run):
    bad = {"QUEENSQUARE_MAX_SIDE": "0"}
    result = run("build 3", env=bad)
    assert result.exit_code == 2 and "QUEENSQUARE_MAX_SIDE must be at least 1" in result.stderr
    assert run("build --help", env=bad).exit_code == 0
