import io

import pytest

from tests.known_squares import DURER, LUX_6, LUX_10, rows


@pytest.mark.parametrize(("n", "square"), [(6, LUX_6), (10, LUX_10)])
def test_build(client, n, square):
    expected = {"order": n, "method": "lux", "magic_constant": sum(square[0]), "square": square}
    assert client.get(f"/squares/{n}").json == expected


def test_options_reach_the_core(client):
    answer = client.get("/squares/4?method=Most-Perfect&start=-3&step=-2&seed=1&cols=1:3").json
    whole = client.get("/squares/4?method=most_perfect&seed=1").json["square"]
    assert answer["square"] == [[-1 - 2 * cell for cell in row[1:3]] for row in whole]
    assert answer["window"] == {"row": 0, "col": 1, "height": 4, "width": 2}
    assert answer["magic_constant"] == -72


def test_an_explanation(client):
    steps = client.get("/squares/3?explain=1&ints=string").json["explanation"]
    start = {"title": "Start", "cells": [[None, "1", None], [None] * 3, [None] * 3]}
    assert steps[0] == {"text": "Write 1 in the middle of the top row.", "grids": [start]}


@pytest.mark.parametrize(
    ("accept", "media_type"),
    [
        ("*/*", "application/json"),
        ("image/png", "application/json"),
        ("text/html,image/svg+xml,application/xml;q=0.9,*/*;q=0.8", "application/json"),
        ("application/json, text/plain, */*", "application/json"),
        ("text/csv; charset=UTF-8", "text/csv"),
        ("text/csv;header=absent", "text/csv"),
        ('text/plain;format="a,b";q=0.9, text/csv;q=0.1', "text/plain"),
        ("text/csv;q=0.5, text/plain", "text/plain"),
        ("application/x-npy", "application/x-npy"),
        ("image/avif,image/svg+xml,image/*,*/*;q=0.8", "image/svg+xml"),
    ],
)
def test_accept_decides_unless_format_does(client, accept, media_type):
    response = client.get("/squares/3", headers={"Accept": accept})
    assert (response.mimetype, response.headers["Vary"]) == (media_type, "Accept")
    assert client.get("/squares/3?format=csv", headers={"Accept": accept}).mimetype == "text/csv"


@pytest.mark.parametrize("options", ["ints=string", "format=csv", "format=text", "format=npy"])
def test_answers_can_be_piped(client, options):
    built = client.get(f"/squares/203?method=knight&{options}").data
    turned = client.post(f"/squares/transform?ops=shift:5:9,transpose&{options}", data=built).data
    verdict = client.post("/squares/verify", data=turned).json
    assert (verdict["classification"], verdict["normal"]) == ("pandiagonal", True)


def test_methods(client):
    assert len(client.get("/squares/methods").json["methods"]) == 14
    fitting = client.get("/squares/methods?order=9").json["methods"]
    names = "siamese terrace lozenge pandiagonal bordered matlab random bimagic"
    assert [method["name"] for method in fitting] == names.split()


def test_verify_with_sums_and_strings(client):
    verdict = client.post("/squares/verify?sums=true&ints=string", data="1 2\n3 4").json
    sums = {"rows": ["3", "7"], "columns": ["4", "6"], "diagonal": "5", "anti_diagonal": "5"}
    assert verdict["sums"] == sums
    assert verdict["violations"][0] == {"line": "row", "index": 0, "sum": "3", "expected": "5"}
    assert verdict["notes"] == []


def test_uploads(client):
    def upload(**parts):
        return client.post("/squares/verify", data=parts, content_type="multipart/form-data").json

    def file():
        return io.BytesIO(str(DURER).encode()), "durer.txt"

    assert upload(anything=file())["notes"] == []
    verdict = upload(anything=file(), sums="true")
    assert verdict["order4"]["frenicle_index"] == 175
    assert verdict["notes"] == ["Ignored the form fields 'sums'. Options go in the query."]
    assert upload(square=str(DURER))["magic"]
    assert "holds 2 squares" in upload(one=file(), two=file())["detail"]


def test_transform_reports_what_it_made(client):
    answer = client.post("/squares/transform?ops=rows:1:0:2:3", data=f"m = {DURER}").json
    assert answer == {
        "order": 4,
        "magic": False,
        "classification": "semi_magic",
        "magic_constant": 34,
        "notes": ["Skipped 'm ='."],
        "square": [DURER[1], DURER[0], *DURER[2:]],
    }


def test_the_catalog_filters_and_pages(client):
    page = client.get("/squares/4/catalog?dudeney_type=vi&offset=300").json
    assert (page["total"], len(page["squares"])) == (304, 4)
    assert client.get("/squares/4/catalog?pattern=abcd/efgh/efgh/abcd&offset=300").json == page
    semi_magic = client.get("/squares/4/catalog?kind=semi-magic").json
    assert (semi_magic["total"], len(semi_magic["squares"])) == (67_808, 100)


def test_patterns(client):
    assert len(client.get("/squares/4/patterns?kind=semi_magic").json["patterns"]) == 496
    assert "Type XII" in client.get("/squares/4/patterns?format=svg").text


def test_complete(client):
    birthday = client.post("/squares/complete", data="4,7,12,15\n,,,\n,,,\n,,,\n").json
    assert (birthday["numbers"], birthday["square"][0]) == ("distinct", [4, 7, 12, 15])
    options = "numbers=distinct&sum=30&require=associative&limit=9&timeout=19.5"
    answer = client.post(f"/squares/complete?{options}", data="16 2 _\n_ _ _\n_ _ _").json
    assert (answer["solutions"], answer["exhaustive"]) == ([rows("16 2 12/6 10 14/8 18 4")], True)


def test_a_puzzle_pipes_into_complete(client):
    puzzle = client.get("/squares/4/puzzle?difficulty=hard&seed=3")
    answer = client.post("/squares/complete?limit=2", data=puzzle.data).json
    assert (answer["solutions"], answer["exhaustive"]) == ([puzzle.json["solution"]], True)
