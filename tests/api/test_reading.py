"""The routes for several squares, and fractions on their way in and out."""

import json

import pytest

from tests.known_squares import DURER, LO_SHU

TWO = "First\n4 9 2\n3 5 7\n8 1 6\n\n1/2 1\n2 0.25"


def test_read_gives_every_square_unjudged(client):
    assert client.post("/squares/read", data=TWO).json["squares"] == [
        {"order": 3, "square": LO_SHU, "notes": ["Skipped the text above the square: 'First'."]},
        {"order": 2, "square": [["1/2", "1"], ["2", "1/4"]], "notes": []},
    ]


@pytest.mark.parametrize(("ints", "one"), [("number", 1), ("string", "1")])
def test_read_with_blanks(client, ints, one):
    answer = client.post(f"/squares/read?blanks=true&ints={ints}", data="1 _\n_ _\n\n0.5 ?\n2 x")
    squares = [each["square"] for each in answer.json["squares"]]
    assert squares == [[[one, None], [None, None]], [["0.5", None], ["2", None]]]


def test_a_large_answer_is_streamed(client):
    square = client.get("/squares/301").json["square"]
    answer = client.post("/squares/read", data=json.dumps([square, DURER]))
    assert "Content-Length" not in answer.headers
    assert [each["square"] for each in answer.json["squares"]] == [square, DURER]


@pytest.mark.parametrize("query", ["", "?sums=true&ints=string"])
def test_a_batch_gives_what_verify_gives_for_each(client, query):
    singles = [client.post(f"/squares/verify{query}", data=each).json for each in TWO.split("\n\n")]
    assert client.post(f"/squares/verify/batch{query}", data=TWO).json == {"results": singles}


def test_a_batch_takes_the_answers_of_read_and_of_the_catalog(client):
    read = client.post("/squares/read", data=TWO).data
    results = client.post("/squares/verify/batch", data=read).json["results"]
    assert [each["magic"] for each in results] == [True, False]
    catalog = client.get("/squares/4/catalog?limit=880").data
    results = client.post("/squares/verify/batch", data=catalog).json["results"]
    assert [each["magic"] for each in results] == [True] * 880


@pytest.mark.parametrize("route", ["verify", "transform?ops=transpose", "complete"])
def test_a_route_for_one_square_counts_several(client, route):
    problem = client.post(f"/squares/{route}", data=TWO).json
    assert (problem["status"], problem["type"]) == (422, "/problems/not-a-square")
    assert problem["count"] == 2 and "/squares/verify/batch" in problem["detail"]


@pytest.mark.parametrize("route", ["read", "verify/batch"])
def test_the_problem_gives_the_index(client, route):
    problem = client.post(f"/squares/{route}", data=TWO + "\n\n1 2 3\n4 oops 6\n7 8 9").json
    assert (problem["status"], problem["index"], problem["row"], problem["col"]) == (422, 2, 1, 1)


@pytest.mark.parametrize("format", ["json", "csv", "text"])
@pytest.mark.parametrize(
    "cells", ["1/3 2 -7/2 0", "0.5 -1.25 2 0", "1.125 2.125 3.125 4.125", "1.001 2 3 4", "1.125"]
)
def test_what_is_written_reads_back(client, format, cells):
    body = json.dumps(cells.split())
    written = client.post(f"/squares/transform?ops=rotate90,rotate270&format={format}", data=body)
    (square,) = client.post("/squares/read", data=written.data).json["squares"]
    assert sum(square["square"], []) == cells.split()


@pytest.mark.parametrize(
    "body",
    [
        "1,,,4\n,,,\n,,,\n13,,,16\n",
        "8,,6\n,,\n4,,2",
        "8;;;;6\n" + ";;;;\n" * 3 + "4;;;;2",
    ],
)
def test_corners_among_empty_fields_are_not_a_small_square(client, body):
    assert "with blanks" in client.post("/squares/verify", data=body).json["detail"]
    assert client.post("/squares/complete", data=body).json["order"] == len(body.splitlines())
