"""What a person sees."""

import json
import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import queensquare


def squares(text, **options):
    return [entry.square for entry in queensquare.read(text, **options)]


def test_a_class_gets_aligned_lines_and_a_total(run):
    Path("李明.txt").write_text("4 9 2\n3 5 7\n8 1 6")
    assert [line[:60] for line in run("verify ben.txt class.csv 李明.txt").stdout.splitlines()] == [
        "ben.txt          wrong       The number 3 is used more than ",
        "class.csv / Cy   correct     Order 3, sum 15, normal, associ",
        "class.csv / Dee  unreadable  Dee (line 2) has an empty cell ",
        "李明.txt         correct     Order 3, sum 15, normal, associat",
        "2 of 4 correct, 1 unreadable.",
    ]


@pytest.mark.parametrize(
    ("options", "square", "drawn"),
    [
        pytest.param("", "8 1 6/3 5 7/4 9 3", " 8  1  6/ 3  5  7/ 4  9 [3]", id="one slip"),
        pytest.param("", "1 8 6/3 5 7/4 9 2", "[1][8] 6/ 3  5  7/ 4  9  2", id="an exchange"),
        pytest.param("", "1 2 3/4 5 6/7 9 1", "[1] 2  3/ 4  5  6/ 7  9 [1]", id="a repeat"),
        pytest.param(
            "--clues _,_,6,_,5,_,_,9,_",
            "2 7 6/9 5 1/4 3 8",
            " 2  7  6/ 9  5  1/ 4 [3] 8",
            id="a changed clue",
        ),
        pytest.param(
            "",
            "4 0.5 3/1.5 2.5 3.5/2 4.5 7",
            "   4  0.5    3/ 1.5  2.5  3.5/   2  4.5   [7]",
            id="decimals",
        ),
        pytest.param("--sum 18", "8 1 6/3 5 7/4 9 2", "8 1 6/3 5 7/4 9 2", id="no cell to blame"),
    ],
)
def test_a_lone_wrong_square_is_drawn_with_its_wrong_cells(run, options, square, drawn):
    printed = run(f"verify {options}", square.replace("/", "\n")).stdout
    assert printed.split("\n\n")[1] == drawn.replace("/", "\n")


@pytest.mark.parametrize(
    ("options", "square", "marked"),
    [
        pytest.param("--numbers primes", "7 61 43/73 37 1/31 13 67", "1", id="no prime"),
        pytest.param("--numbers normal", "9 2 7/4 6 8/5 10 3", "10", id="too large"),
        pytest.param("--numbers normal", "9 2 7/4 6 8/5 10 4", "10 4", id="and a slip"),
        pytest.param("--numbers any", "8 1 6/3 5.5 7/4 9 2.5", "5.5 2.5", id="not whole"),
        pytest.param("--start 1 --step 0.5", "4 0.5 3/1.5 2.5 3.5/2 4.5 1", "0.5", id="halves"),
        pytest.param("--pool 2,3,4,5,6,7,8,9,10,11", "8 1 6/3 5 7/4 9 2", "1", id="not in a pool"),
        pytest.param("--values 1,1,1,2,2,2,3,3,3", "1 1 2/2 2 3/3 1 1", "1 1 1 1", id="too often"),
        pytest.param("--order 4 --numbers primes", "8 1 6/3 5 7/4 9 2", "", id="the wrong order"),
        pytest.param("--product 216", "18 1 12/4 6 9/3 35 2", "35", id="a slip in a product"),
        pytest.param("--product 216", "18 1 12/4 6 9/3 24 2", "24", id="a slip that divides it"),
        pytest.param("--operation product", "18 1 12/4 7 9/3 36 2", "7", id="half of the lines"),
        pytest.param("--product 1000", "18 1 12/4 6 9/3 36 2", "", id="another product"),
    ],
)
def test_the_cells_that_the_question_rules_out_are_marked(run, options, square, marked):
    drawn = run(f"verify {options}", square.replace("/", "\n")).stdout.split("\n\n")[1]
    assert re.findall(r"\[(.*?)]", drawn) == marked.split()


@pytest.mark.parametrize("options", ["--product 216", "--operation product --values {}"])
def test_a_correct_square_shows_the_product_that_was_asked_for(run, options):
    cells = "18,1,12,4,6,9,3,36,2"
    assert "Order 3, product 216, " in run(f"verify {options.format(cells)}", cells).stdout


def test_a_path_that_cannot_be_opened_does_not_stop_the_class(run):
    Path("old").mkdir()
    Path("link").symlink_to("gone")
    result = run("verify old ada.txt link")
    assert result.exit_code == 1 and result.stdout.splitlines() == [
        "old      unreadable  This is a folder. Name its files, as in old/*",
        "ada.txt  correct     Order 3, sum 15, normal, associative, bordered.",
        "link     unreadable  No such file or directory",
        "1 of 3 correct, 2 unreadable.",
    ]
    summary = json.loads(run("verify old old --json").stdout)["summary"]
    assert summary == {"total": 2, "correct": 0, "unreadable": 2}
    assert '"old","false"' in run("verify ada.txt old --format csv").stdout


def test_the_fix_and_the_sums_are_spelled_out(run):
    assert (
        "change 3 to 2 in row 3, column 3. Rows 15 15 16; columns 15 15 16; diagonals 16 15."
        in run("verify ben.txt --sums").stdout
    )


def test_a_fix_for_sums_is_not_offered_when_the_question_is_about_products(run):
    printed = run("verify ben.txt --operation product").stdout
    assert "multiplies to" in printed and "change" not in printed


def test_a_count_follows_the_first_solution_and_says_if_it_is_not_exact(run):
    assert run("complete --order 3 --count", "").stdout.endswith(
        "\n\nThe count of solutions is 8.\n"
    )
    assert "is at least" in run("complete --order 5 --count --timeout 0.5", "").stdout


def test_notes_go_to_standard_error_once_each(run):
    for name in "abc":
        Path(f"{name}.csv").write_text("A,B,C\n8,1,6\n3,5,7\n4,9,2\n")
    result = run("verify a.csv b.csv c.csv")
    assert result.stderr.startswith("Note: a.csv and 2 more: Skipped")
    assert result.stderr.count("\n") == 1 and "Skipped" not in result.stdout
    turned = run("transform a.csv --ops rotate180")
    assert turned.stdout == "2 9 4\n7 5 3\n6 1 8\n" and "Note: Skipped" in turned.stderr


def test_complete_says_when_it_took_other_numbers(run):
    result = run("complete --sum 18", "_ _ _\n_ 6 _\n3 _ 7")
    assert result.stdout == " 5  4  9\n10  6  2\n 3  8  7\n"
    assert result.stderr.splitlines() == [
        "Note: There is no solution with --numbers normal. "
        "A normal square of order 3 sums to 15, not 18.",
        "Note: So this one is with --numbers distinct.",
    ]


@pytest.mark.parametrize("output", ["", "--format csv"], ids=["person", "csv"])
def test_an_impossible_grid_prints_the_reason_and_no_square(run, output):
    result = run(f"complete {output}", "1 1 _\n_ 6 _\n3 _ 7")
    assert result.stdout == "" and "There is no solution. The diagonal" in result.stderr


def test_running_out_of_time_is_not_called_impossible(run):
    result = run("complete --timeout 0.001 --order 30 --require pandiagonal --numbers distinct", "")
    assert result.exit_code == 1 and result.stderr.startswith("Not solved. Time ran out")


def test_a_search_that_gave_up_is_not_said_to_need_more_time(run, monkeypatch):
    answer = replace(queensquare.complete([[None] * 2] * 2), status="unknown", reason="It gave up.")
    monkeypatch.setattr("queensquare.core.complete", lambda *_, **__: answer)
    assert run("complete puzzle.txt").stderr == "Not solved. It gave up.\n"


def test_a_users_text_cannot_control_the_terminal(run):
    name = "Eve\x1b[2J\u202e\x9b"
    Path("eve.json").write_text(json.dumps([{"name": name, "square": [[1, "\x1b[1A"], [3, 4]]}]))
    for words in (["verify", "eve.json"], ["verify", name], ["worksheet", "3", "--title", name]):
        printed = run(words, color=True).output
        assert "Eve" in printed
        assert not any(control in printed for control in ("\x1b[2J", "\x1b[1A", "\u202e", "\x9b"))


@pytest.mark.parametrize(
    "words",
    [
        "build 1",
        "build 12 --seed 2",
        "build 3 --start -4",
        "build 4 --step 1/3",
        "build 3 --start 1.125",
        "build 3 --start 0.5 --step 0.125",
        f"build 3 --start {10**30}",
        "transform ben.txt --ops transpose",
        "complete puzzle.txt",
        "complete puzzle.txt --count",
        "puzzle 3",
        "puzzle 5 --seed 4",
    ],
)
def test_a_printed_square_reads_back(run, words):
    answer = json.loads(run(f"{words} --json").stdout)
    exact = [[cell and Fraction(cell) for cell in row] for row in answer["square"]]
    assert squares(run(words).stdout, blanks=True) == [exact]


def test_several_solutions_read_back(run):
    printed = run("complete --order 3 --limit 20", "").stdout
    assert run("verify --numbers normal", printed).stdout.endswith("8 of 8 correct.\n")


def test_a_worksheet_has_its_puzzles_and_then_their_answers(run):
    printed = run("worksheet 3 --count 2 --start 10 --step -2").stdout
    made = queensquare.worksheet(3, count=2, start=10, step=-2).puzzles
    assert printed.startswith("Puzzle 1: use 10, 8 and so on to -6, with the sum 6\n")
    assert squares(printed, blanks=True) == [
        *(each.square for each in made),
        *(each.solution for each in made),
    ]


@pytest.mark.parametrize("words", ["build 6 --method strachey", "complete puzzle.txt"])
def test_an_explanation_has_every_step_and_ends_with_the_square(run, words):
    printed = run(f"{words} --explain").stdout
    steps = json.loads(run(f"{words} --explain --json").stdout)["explanation"]
    assert all(f"Step {k}. {step['text']}\n" in printed for k, step in enumerate(steps, 1))
    assert printed.endswith(run(words).stdout)


@pytest.mark.parametrize(
    ("words", "line"),
    [
        ("3 5", "From (3, 5) the player to move loses. Perfect play takes 4 turns."),
        ("3 5", "Longest defence: take 1 from the second pile, to leave (3, 4)."),
        ("2 2", "Also wins: take 1 from the first pile, to leave (1, 2)."),
        ("4 0", "From (4, 0) the player to move wins. Perfect play takes 1 turn."),
        (
            "2 3 --tolerance 1",
            "Best move: take 2 from the first pile and 3 from the second pile, to leave (0, 0).",
        ),
        ("0 0 --misere", "The game is over, and the player to move wins."),
        ("12 14 --explain", "The partner of 12 is 20. In Zeckendorf digits, 12 is 10101."),
    ],
)
def test_a_position(run, words, line):
    assert line in run(f"wythoff {words}").stdout.splitlines()
