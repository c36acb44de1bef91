import hashlib
import html
import re
from base64 import b64encode

import pytest

from queensquare.core.squares.worksheets import worksheet


def test_a_puzzle_in_other_formats(client):
    url = "/squares/4/puzzle?seed=1"
    assert client.get(f"{url}&format=csv").text == ",5,4,9\n3,10,,6\n,8,,\n,,14,\n"
    labels = re.findall(r">(\d+)</text>", client.get(f"{url}&format=svg").text)
    assert labels == ["5", "4", "9", "3", "10", "6", "8", "14"]
    for format in ("csv", "text"):
        filled = client.post("/squares/complete", data=client.get(f"{url}&format={format}").data)
        assert filled.json["square"] == client.get(url).json["solution"]


def test_a_worksheet(client):
    answer = client.get("/squares/4/worksheet?count=5&seed=2&difficulty=hard&start=-9:-2&step=3")
    expected = worksheet(4, "hard", count=5, seed=2, start=range(-9, -2), step=3)
    assert answer.json == {"puzzles": [vars(each) for each in expected.puzzles], "notes": []}
    assert len(client.get("/squares/3/worksheet").json["puzzles"]) == 12


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("step=1/2", ["1", "1/2", "9"]),
        ("start=-0.5", ["-0.5", "1", "10.5"]),
        ("ints=string", ["1", "1", "15"]),
    ],
)
def test_numbers_as_strings(client, query, expected):
    (each,) = client.get(f"/squares/3/worksheet?count=1&{query}").json["puzzles"]
    assert [each["start"], each["step"], each["magic_constant"]] == expected
    assert {type(cell) for row in each["square"] for cell in row} == {str, type(None)}


@pytest.mark.parametrize(
    ("query", "status", "facts"),
    [
        ("4/worksheet?count=61", 422, {"limit_name": "max_worksheet_puzzles"}),
        ("4/worksheet?count=0", 400, {"parameter": "count"}),
        ("4/worksheet?step=0:1", 400, {"parameter": "step"}),
        ("4/worksheet?step=0.0", 400, {"parameter": "step"}),
        ("4/worksheet?start=5:5", 400, {"parameter": "start"}),
        ("4/worksheet?start=0.5:5", 400, {"parameter": "start"}),
        ("4/worksheet?start=1:2:3", 400, {"parameter": "start"}),
        ("4/worksheet?start=:3", 400, {"parameter": "start"}),
        (f"4/worksheet?step=0:{10**99}", 422, {"limit_name": "max_cell_digits"}),
        ("2/worksheet", 422, {"type": "/problems/no-such-square"}),
        ("6/worksheet?difficulty=hard", 422, {"type": "/problems/not-applicable"}),
        ("4/puzzle?format=npy", 400, {"parameter": "format"}),
    ],
)
def test_refusals(client, query, status, facts):
    problem = client.get(f"/squares/{query}").json
    assert problem["status"] == status and facts.items() <= problem.items()


def words(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


def grids(markup):
    return [
        [
            [words(cell) or None for cell in re.findall("<td>(.*?)</td>", row)]
            for row in re.findall("<tr>(.*?)</tr>", table)
        ]
        for table in re.findall("<table>(.*?)</table>", markup, re.DOTALL)
    ]


@pytest.mark.parametrize(
    ("query", "caption"),
    [
        ("start=0", "2. Sum: 12 Numbers: 0 to 8"),
        ("start=1&step=-1/2", "2. Sum: -3 Numbers: 1, 1/2, 0, …, -3"),
        ("start=0.5", "2. Sum: 13.5 Numbers: 0.5, 1.5, 2.5, …, 8.5"),
    ],
)
def test_the_page_has_the_puzzles_and_then_the_answers(client, query, caption):
    url = f"/squares/3/worksheet?ints=string&{query}"
    puzzles = client.get(url).json["puzzles"]
    front, back = client.get(f"{url}&format=html").text.split("<h2>Answers")
    assert grids(front) == [each["square"] for each in puzzles]
    assert grids(back) == [each["solution"] for each in puzzles]
    assert caption in words(front)


def test_the_policy_allows_the_style_and_nothing_else(client):
    response = client.get("/squares/3/worksheet?format=html")
    (style,) = re.findall("<style>(.*?)</style>", response.text, re.DOTALL)
    digest = b64encode(hashlib.sha256(style.encode()).digest()).decode()
    assert response.content_type == "text/html; charset=utf-8"
    assert response.headers["Content-Security-Policy"] == (
        f"default-src 'none'; style-src 'sha256-{digest}'; base-uri 'none'; form-action 'none'"
    )


def test_the_title_stays_text_and_heads_the_puzzles_and_the_key(client):
    page = client.get("/squares/3/worksheet?format=html&seed=7&title=<i>Class 4B").text
    headers = [words(each) for each in re.findall("<header>(.*?)</header>", page)]
    assert headers == ["<i>Class 4BWorksheet 7Name", "Answers: <i>Class 4BWorksheet 7"]


def test_a_worksheet_says_when_its_puzzles_share_answers(client):
    url, note = "/squares/3/worksheet?count=30", "These 30 puzzles have only 8 different answers."
    assert client.get(url).json["notes"][0].startswith(note)
    assert note in client.get(f"{url}&format=html").text.split("<h2>Answers")[1]
    assert client.get(f"{url}&start=1:100000").json["notes"] == []
