"""Verify and its batch mark answers against the question in their parameters."""

import csv
import io
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from tests.known_squares import DURER, LO_SHU

FIVES, TURNED = [[5] * 3] * 3, LO_SHU[::-1]
CLASS = [
    {"name": "Ada", "square": LO_SHU},
    {"name": "Ben", "square": [[8, 1, 6], [3, 5, 8], [4, 9, 2]]},
    {"name": "李明", "square": [[8, 1, 6], [3, 5, 7]]},
]


@pytest.mark.parametrize("path", ["verify", "verify/batch"])
@pytest.mark.parametrize(
    ("question", "square", "kinds"),
    [
        pytest.param("", LO_SHU, [], id="no question"),
        pytest.param("", [[816357493]], ["order"], id="one number"),
        pytest.param("", FIVES, ["numbers"], id="nine fives"),
        pytest.param("numbers=any", FIVES, [], id="repeats allowed"),
        pytest.param("order=3", DURER, ["order"], id="another order"),
        pytest.param("clues=4,_,_,_,5,_,_,_,_", LO_SHU, [], id="clues kept"),
        pytest.param("clues=4,_,_,_,5,_,_,_,_", TURNED, ["clue"], id="clue changed"),
        pytest.param("clues=8,_,_,_,5,_,_,_,_", DURER, ["order"], id="clues give the order"),
        pytest.param("start=2&step=2", LO_SHU, ["numbers"], id="other numbers"),
        pytest.param("values=9,8,7,6,5,4,3,2,1", LO_SHU, [], id="listed numbers"),
        pytest.param("sum=31/2", LO_SHU, ["constant"], id="another sum"),
        pytest.param("require=associative,gnomon", DURER, [], id="requirements met"),
        pytest.param("require=pandiagonal", DURER, ["require"], id="requirement unmet"),
    ],
)
def test_the_question_decides_what_is_correct(client, path, question, square, kinds):
    answer = client.post(f"/squares/{path}?{question}", json={"square": square}).json
    verdict = answer.get("results", [answer])[0]
    assert [fault["kind"] for fault in verdict["faults"]] == kinds
    assert verdict["correct"] is (not kinds)


@pytest.mark.parametrize("path", ["verify", "verify/batch"])
@pytest.mark.parametrize(
    ("question", "parameter"),
    [
        ("clues=8,1,6", "clues"),
        ("order=4&clues=8,_,_,_,5,_,_,_,_", "clues"),
        ("clues=8,x,_,_,5,_,_,_,_", "clues"),
        ("numbers=normal&clues=12,_,_,_,_,_,_,_,_", "clues"),
        ("clues=5,_,_,_,5,_,_,_,_", "clues"),
        ("order=3&numbers=normal&sum=16", "sum"),
        ("numbers=distinct&sum=7.5", "sum"),
        ("clues=", "clues"),
        ("clues=8,1,7,_,_,_,_,_,_&sum=15", "clues"),
        ("clues=1,_,_,_,5,_,_,_,8", "clues"),
        ("order=3&numbers=distinct&sum=16", "sum"),
        ("order=4&numbers=distinct&sum=16", "sum"),
        ("order=3&numbers=normal&require=pandiagonal", "require"),
        ("numbers=normal&start=2", "numbers"),
        ("order=3&values=1,2,3", "values"),
        ("order=3&require=gnomon", "require"),
    ],
)
def test_a_question_that_contradicts_itself_is_refused_unread(client, path, question, parameter):
    body = io.BytesIO(b"8 1 6\n3 5 7\n4 9 2")
    answer = client.post(f"/squares/{path}?{question}", input_stream=body)
    assert (answer.status_code, answer.json["parameter"], body.tell()) == (400, parameter, 0)


@pytest.mark.parametrize(
    ("question", "ending"),
    [
        ("start=10", "not among the given numbers, 10 to 18."),
        ("start=2&step=2", "not among the given numbers, 2 to 18 in steps of 2."),
        ("sum=15", "The first row adds up to 6, but every line must add up to 15."),
    ],
)
def test_a_fault_says_what_was_asked(client, question, ending):
    verdict = client.post(f"/squares/verify?{question}", data="1 2 3\n4 5 6\n7 8 9").json
    assert verdict["faults"][0]["text"].endswith(ending)


def test_a_clash_of_many_lines_gives_its_two_totals(client):
    answer = client.post("/squares/complete", data="_ _ 6 4\n1 7 _ _\n_ 2 10 _\n12 14 _ _").json
    assert answer["reason"].endswith("7 + 10 should equal 4 + 12. But they come to 17 and 16.")


def test_the_summary_counts_every_entry(client):
    answer = client.post("/squares/verify/batch", json=CLASS).json
    assert answer["summary"] == {"total": 3, "correct": 1, "unreadable": 1}
    assert [each["correct"] for each in answer["results"]] == [True, False, False]


def report(client, entries, url="/squares/verify/batch?format=csv", **options):
    answer = client.post(url, json=entries, **options)
    assert answer.mimetype == "text/csv" and answer.data.startswith("\ufeff".encode())
    return list(csv.reader(io.StringIO(answer.data.decode("utf-8-sig"))))


def test_the_report_has_a_line_for_each_entry(client):
    wrong = (
        "The number 8 is used more than once. "
        "The second row adds up to 16, but the others add up to 15."
    )
    header, ada, ben, ming = report(client, CLASS)
    assert header == ["name", "correct", "order", "magic_constant", "remark"]
    assert (ada, ben) == (["Ada", "true", "3", "15", ""], ["Ben", "false", "3", "", wrong])
    assert ming[:4] == ["李明", "false", "", ""] and "2 rows" in ming[4]


def test_accept_asks_for_the_report(client):
    asked = report(client, CLASS, "/squares/verify/batch", headers={"Accept": "text/csv"})
    assert asked == report(client, CLASS)


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-A1", "@SUM(A1)", "007", "3/4", "1e5", "9" * 16])
def test_a_name_that_a_spreadsheet_would_change_stays_text(client, name):
    assert report(client, [{"name": name, "square": LO_SHU}])[1][0] == f"'{name}"


@pytest.mark.parametrize("name", ["17", "Zoë", 'Li, "Ben"', "a;=1+1", "4B Ada", "أحمد"])
def test_any_other_name_comes_back_whole(client, name):
    assert report(client, [{"name": name, "square": LO_SHU}])[1][0] == name


def test_a_fraction_in_the_report_is_not_left_to_become_a_date(client):
    twelfths = [[f"{cell}/12" for cell in row] for row in LO_SHU]
    assert report(client, [twelfths])[1][3] == "'5/4"


def test_a_picture_says_which_numbers_were_taken(client):
    def caption(query):
        picture = client.post(f"/squares/complete?format=svg{query}", data="1 _ _\n_ 5 _\n_ _ _")
        texts = ElementTree.fromstring(picture.data).findall(".//{*}text")
        return " ".join(each.text for each in texts[9:])

    working = client.post("/squares/complete?explain=true", data="1 _ _\n_ 5 _\n_ _ _").json
    assert caption("") == working["explanation"][0]["text"]
    assert "1 to 9 do not work" in caption("")
    assert caption("&numbers=any") == ""


def test_text_says_in_a_note_why_it_left_the_normal_numbers(client):
    answer = client.post("/squares/complete?format=text", data="1 _ _\n_ 5 _\n_ _ _")
    assert "1 to 9 do not work" in unquote(answer.headers["Queensquare-Note"])
