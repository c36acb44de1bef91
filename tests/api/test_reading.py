"""The routes for several squares, and fractions on their way in and out."""

import json

import pytest
from urllib3 import encode_multipart_formdata

from tests.formats.reading.workbooks import xlsx
from tests.known_squares import DURER, LO_SHU

TWO = "First\n4 9 2\n3 5 7\n8 1 6\n\n1/2 1 1\n2 0.25 1\n1 1 1"


def test_read_gives_every_square_unjudged(client):
    note = "Skipped the text above the square: 'First'."
    fractions = [["1/2", "1", "1"], ["2", "1/4", "1"], ["1", "1", "1"]]
    assert client.post("/squares/read", data=TWO).json["squares"] == [
        {"name": "First", "order": 3, "square": LO_SHU, "notes": [note]},
        {"name": None, "order": 3, "square": fractions, "notes": []},
    ]


@pytest.mark.parametrize(("ints", "one"), [("number", 1), ("string", "1")])
def test_read_with_blanks(client, ints, one):
    answer = client.post(f"/squares/read?blanks=true&ints={ints}", data="1 _\n_ _\n\n0.5 ?\n2 ?")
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
    assert client.post(f"/squares/verify/batch{query}", data=TWO).json["results"] == singles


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


@pytest.mark.parametrize(("route", "member"), [("read", "squares"), ("verify/batch", "results")])
def test_an_entry_that_cannot_be_read_has_a_problem_in_its_place(client, route, member):
    body = "Ben\n1 2 3\n4 oops 6\n7 8 9\n\n" + TWO
    ben, *others = client.post(f"/squares/{route}", data=body).json[member]
    assert [each["order"] for each in others] == [3, 3]
    assert ben.keys() - {"correct"} == {"name", "notes", "problem"}
    assert ben["problem"] == {
        "type": "/problems/not-a-square",
        "title": "Not a square",
        "detail": "Ben (lines 2 to 4) has 'oops' in row 2, column 2, which is not a number.",
        "row": 1,
        "col": 1,
    }


def form(*files):
    """With the fields a, b, a, b and so on."""
    uploads = [("ab"[k % 2], (name, data)) for k, (name, data) in enumerate(files)]
    body, content_type = encode_multipart_formdata(uploads)
    return {"data": body, "content_type": content_type}


def test_a_form_may_hold_many_files(client):
    files = ("Zoë.xlsx", xlsx(LO_SHU)), ("ben.txt", b""), ("cy.json", json.dumps(DURER))
    found = client.post("/squares/read", **form(*files)).json["squares"]
    assert [each["name"] for each in found] == ["Zoë.xlsx / Mine", "ben.txt", "cy.json"]
    assert [each.get("square") for each in found] == [LO_SHU, None, DURER]
    assert found[1]["problem"]["type"] == "/problems/unreadable-body"
    assert client.post("/squares/verify", **form(*files)).json["count"] == 3
    assert "one file, not 3" in client.post("/wythoff/batch", **form(*files)).json["detail"]


def test_a_body_with_no_entry_or_over_a_limit_still_fails(client):
    assert client.post("/squares/read", data="just words").status_code == 400
    assert client.post("/squares/read", json=[LO_SHU, [[10**100]]]).json["limit"] == 100


def test_order_cuts_and_makes_an_empty_grid(client):
    lines = "1 2 3 4 5 6 7 8 9\n" * 2
    assert len(client.post("/squares/verify/batch?order=3", data=lines).json["results"]) == 2
    assert client.post("/squares/verify?order=3", data=lines).json["count"] == 2
    assert len(client.post("/squares/complete?order=4").json["square"]) == 4
    assert client.post("/squares/complete?order=4", json=LO_SHU).json["parameter"] == "order"


def test_a_sheet_of_an_inferred_order_is_never_called_impossible(client):
    body = xlsx([[*row[:3]] for row in [[16, 3, None], DURER[1], DURER[2]]])
    problem = client.post("/squares/complete", data=body).json
    assert (problem["status"], problem["parameter"]) == (422, "order")
    assert client.post("/squares/complete?order=4", data=body).json["square"] == DURER
    assert client.post("/squares/complete?order=3", data=body).json["status"] == "impossible"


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
