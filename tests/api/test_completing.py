import json
from decimal import Decimal

import pytest

from tests.formats.reading.workbooks import xlsx
from tests.known_squares import DURER, LO_SHU, rows
from tests.naive.completion import empty

EMPTY = "_ _ _\n_ _ _\n_ _ _"
TWO_CLUES = "16 2 _\n_ _ _\n_ _ _"
EVENS = rows("16 2 12/6 10 14/8 18 4")


def post(client, query, body=TWO_CLUES, **options):
    return client.post(f"/squares/complete?{query}", data=body, **options)


@pytest.mark.parametrize(
    "query", ["start=2&step=2", "values=2,4,6,8,10,12,14,16,18", "values=4,6,8,10,12,14,18"]
)
def test_given_numbers(client, query):
    answer = post(client, query).json
    assert (answer["numbers"], answer["square"]) == ("given", EVENS)
    assert not answer.keys() & {"fallbacks", "explanation"} and answer["notes"] == []


def test_fallbacks(client):
    [passed] = post(client, "sum=30").json["fallbacks"]
    assert passed["numbers"] == "normal" and "the numbers 1 to 9" in passed["reason"]


@pytest.mark.parametrize(
    ("query", "top"),
    [
        ("sum=16.5", ["8", "1", "7.5"]),
        ("sum=33/2", ["8", "1", "15/2"]),
        ("sum=16&numbers=fractions", ["8", "1", "7"]),
        ("sum=15&numbers=fractions", [8, 1, 6]),
        ("sum=15&ints=string", ["8", "1", "6"]),
    ],
)
def test_notation(client, query, top):
    answer = post(client, f"{query}&explain=true", "8 1 _\n_ _ _\n_ _ _").json
    assert answer["square"][0] == top
    first, second, *_ = answer["explanation"]["numbers" not in query :]
    assert (first["rule"], first["fill"]) == ("sum", None)
    assert second["fill"] == {"row": 0, "col": 2, "value": top[2]}


def test_whole_clues_never_fall_back_to_fractions(client):
    answer = post(client, "sum=16", EMPTY).json
    assert (answer["numbers"], answer["status"]) == ("any", "impossible")
    assert "numbers=fractions" in answer["reason"]


def test_a_birthday_square(client):
    square = post(client, "require=gnomon", "22,12,18,87\n,,,\n,,,\n,,,").json["square"]
    assert sum(square[2][2:] + square[3][2:]) == 139


def test_the_first_solution_in_other_formats(client):
    assert post(client, "sum=30&format=csv").text.split() == ["16,2,12", "6,10,14", "8,18,4"]
    assert post(client, "sum=31.5&format=text").text.split()[:3] == ["16", "2", "13.5"]
    assert post(client, "sum=30&format=svg").mimetype == "image/svg+xml"


@pytest.mark.parametrize(
    ("query", "status", "words"),
    [
        ("values=1,2&start=1", 400, "values and start both say"),
        ("values=1,2&numbers=any", 400, "numbers and values both say"),
        ("step=2&numbers=any", 400, "numbers and step both say"),
        ("numbers=given", 400, "one of normal, distinct, any, fractions"),
        ("values=1,,2", 400, "must be a number"),
        ("sum=1/0", 400, "must be a number"),
        ("format=npy", 400, "one of json, csv, text, svg"),
        ("values=1,2", 422, "each of the 9 cells or for each of the 7 blanks"),
        ("step=0", 400, "must not be 0"),
        ("require=gnomon", 422, "order 4, not 3"),
        ("explain=true&format=csv", 422, "JSON only"),
        ("format=csv&numbers=normal", 422, "no square to write. The clue 16"),
        (f"sum={Decimal('1e-12'):f}", 422, "common denominator"),
        (f"start=1/{3**200}&step=1/{2**300}", 422, "digits in the common denominator"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals(client, query, status, words):
    response = post(client, query)
    assert response.status_code == status and words in response.json["detail"]


def test_no_square_in_time_is_not_written(client):
    partial = [[7, 8, *[None] * 18], *empty(20)[1:]]
    response = post(client, "format=csv&timeout=0.000001", json.dumps(partial))
    assert response.status_code == 422 and "Time ran out" in response.json["detail"]


def test_clues_that_are_not_whole(client):
    answer = post(client, "", "0.8 0.1 _\n_ 0.5 _\n_ _ _").json
    assert (answer["numbers"], answer["square"][2]) == ("fractions", ["0.4", "0.9", "0.2"])


@pytest.mark.parametrize(
    ("query", "is_blank"),
    [
        *(("numbers=normal", True), ("", True), ("start=1", True), ("start=-20", True)),
        *(("numbers=any", False), ("numbers=fractions", False), ("start=-4", False)),
        ("values=0,1,2,3,4,5,6,7,8", False),
    ],
)
def test_zero_is_a_blank_unless_it_is_among_the_numbers(client, query, is_blank):
    answer = post(
        client, query, "0 0 0\n0 0 0\n0 0 0" if query == "numbers=normal" else "0 0 0\n0 0 0\n0 0 2"
    ).json
    assert (answer["status"] == "solved" or bool(answer["notes"])) == is_blank


def test_a_sheet_whose_first_row_and_column_are_empty_is_not_called_impossible(client):
    sheet = xlsx([[None] * 4, *([None, *row[1:]] for row in DURER[1:])])
    assert client.post("/squares/complete", data=sheet).json["parameter"] == "order"
    assert client.post("/squares/complete?order=4", data=sheet).json["square"] == DURER


def test_a_puzzle_in_a_sheet_may_have_a_header(client):
    sheet = xlsx([["A", "B", "C"], [4, None, 2], [None, 5, None], [8, 1, 6]])
    assert client.post("/squares/complete", data=sheet).json["square"] == LO_SHU


def test_the_working_gives_a_reason_once(client):
    steps = client.post("/squares/complete?order=3&product=100&explain=true").json["explanation"]
    assert " ".join(step["text"] for step in steps).count("100 is not the cube") == 1
