import csv
import io
import json
import subprocess

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    PHONE,
    button,
    cell,
    field,
    findings,
    grid,
    in_url,
    press,
    problem,
    settle,
    status,
    unfold,
    view,
    visit,
)

LO_SHU = [[8, 1, 6], [3, 5, 7], [4, 9, 2]]
CLASS = {
    "Right": LO_SHU,
    "Empty": [],
    "From zero": [[7, 0, 5], [2, 4, 6], [3, 8, 1]],
    "A blank": [[2, 7, 6], [9, None, 1], [4, 3, 8]],
    "A word": [[8, "one", 6], [3, 5, 7], [4, 9, 2]],
    "Turned": [[2, 7, 6], [9, 5, 1], [4, 3, 8]],
}
ADA, BEN = "Ada,8,1,6,3,5,7,4,9,2", "Ben,2,7,6,9,5,1,4,3,8"
CORRECT, WRONG, UNREAD = "Correct", "Not correct", "Not marked"


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in CLASS.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "class.xlsx")
    return tmp_path / "class.xlsx"


def hand_in(page, *files, by="Open files…"):
    with page.expect_file_chooser() as chooser:
        button(page, by).click()
    chooser.value.set_files(files)
    expect(page.locator("#roster")).to_be_visible()
    settle(page)


def paste_class(page, text):
    field(page, "text").fill(text)
    press(page, "Mark it")


def downloaded(page):
    with page.expect_download() as download:
        button(page, "Download the report").click()
    return list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))


def column(page, name):
    return page.locator(f"#roster tbody {name}")


def test_a_workbook_has_a_row_for_each_pupil(page, client, workbook):
    visit(page, "mark")
    hand_in(page, workbook)
    expect(column(page, "th")).to_have_text(list(CLASS))
    expect(status(page)).to_have_text("3 of 6 correct. 3 not marked.")
    field(page, "numbers").select_option("normal")
    expect(column(page, ".verdict")).to_have_text([CORRECT, UNREAD, WRONG, UNREAD, UNREAD, CORRECT])
    said = client.post("/squares/verify/batch?numbers=normal", data=workbook.read_bytes()).json
    expect(column(page, ".why").nth(2)).to_have_text(said["results"][2]["faults"][0]["text"])
    expect(column(page, ".why").nth(3)).to_have_text(said["results"][3]["problem"]["detail"])


def test_one_pupils_blank_leaves_anothers_zero(page, workbook):
    visit(page, "mark")
    hand_in(page, workbook)
    for name, cells in [("From zero", "7,0,5;2,4,6;3,8,1"), ("A blank", "2,7,6;9,,1;4,3,8")]:
        page.get_by_role("link", name=f"Open {name} in Check").click()
        expect(page.locator("#check")).to_be_visible()
        assert in_url(grid(page)) == cells
        page.go_back()


def test_what_the_service_fills_in_is_never_taken_for_the_pupils_work(page, workbook):
    visit(page, "mark")
    hand_in(page, workbook)
    page.get_by_role("link", name="Open A blank in Check").click()
    press(page, "Fill the blanks")
    expect(page.locator("#editor .filled input")).to_have_value("5")
    page.get_by_role("link", name="Mark").click()
    settle(page)
    expect(column(page, ".verdict").nth(3)).to_have_text(UNREAD)


def test_the_clues_count_here_and_in_check(page, workbook):
    visit(page, "mark")
    hand_in(page, workbook)
    field(page, "order").fill("3")
    unfold(page, "The clues")
    cell(page, 1, 1).fill("8")
    expect(status(page)).to_contain_text("1 of 6 correct.")
    expect(column(page, ".why").last).to_contain_text("The puzzle has 8")
    page.get_by_role("link", name="Open Turned in Check").click()
    expect(findings(page)).to_contain_text("The puzzle has 8")
    press(page, "Check it without them")
    expect(status(page)).to_have_text("Magic, with constant 15.")


def test_a_puzzle_sets_the_question(page):
    visit(page, "puzzle?order=3&seed=7")
    page.get_by_role("link", name="Mark a class's answers").click()
    press(page, "Try it with an example")
    assert in_url(grid(page)) == ",,;,5,;4,9,"
    expect(column(page, ".verdict")).to_have_text([CORRECT, WRONG, WRONG, UNREAD, WRONG])


def test_several_files_a_report_and_a_curl_line_that_works(page, tmp_path):
    work = {"a, b.txt": "8 1 6\n3 5 7\n4 9 2", "<b>.csv": "", "=c.json": "[[1,2],[3,4]]"}
    for name, text in work.items():
        (tmp_path / name).write_text(text)
    visit(page, "mark?order=3")
    expect(button(page, "Download the report")).to_be_disabled()
    hand_in(page, *(tmp_path / name for name in work))
    expect(column(page, "th")).to_have_text(list(work))
    expect(column(page, ".verdict")).to_have_text([CORRECT, UNREAD, WRONG])
    line = page.locator("#curl").text_content()
    printed = subprocess.check_output(f"{line} -s", shell=True, cwd=tmp_path)
    assert json.loads(printed)["summary"] == {"total": 3, "correct": 1, "unreadable": 1}
    rows = downloaded(page)
    assert [row["correct"] for row in rows] == ["true", "false", "false"]
    assert rows[2]["remark"] == "The square is 2×2, but it must be 3×3."


def test_a_class_that_is_opened_in_check_is_marked_by_marks_question(page, workbook):
    visit(page, "mark?numbers=normal&clues=8,,;,,;,,")
    visit(page, "check?sum=34")
    hand_in(page, workbook, by="Open a file…")
    expect(status(page)).to_have_text("1 of 6 correct. 3 not marked.")
    expect(field(page, "numbers")).to_have_value("normal")
    expect(field(page, "sum")).to_have_value("")
    page.get_by_role("link", name="Check", exact=True).click()
    expect(status(page)).to_have_text("Magic, with constant 34.")


def test_no_marks_are_left_when_the_question_or_the_file_fails(page, workbook):
    visit(page, "mark?order=3&numbers=normal")
    hand_in(page, workbook)
    field(page, "sum").fill("16")
    expect(problem(page)).to_contain_text("No answer can be correct.")
    expect(page.locator("#roster")).to_be_hidden()
    expect(button(page, "Download the report")).to_be_disabled()
    workbook.write_bytes(b"saved again")
    field(page, "sum").fill("15")
    expect(problem(page)).to_contain_text("class.xlsx has changed")
    page.reload()
    expect(problem(page)).to_have_text("A link cannot hold a file. Open it again.")


def test_a_very_large_class_is_counted_whole(page, tmp_path):
    (tmp_path / "school.json").write_text(json.dumps([LO_SHU] * 600))
    visit(page, "mark")
    hand_in(page, tmp_path / "school.json")
    expect(status(page)).to_have_text("600 of 600 correct.")
    expect(findings(page)).to_contain_text("The first 500 are shown.")
    expect(column(page, "th").last).to_have_text("No name (500)")
    expect(column(page, ".thumbnail a")).to_have_count(500)


def test_the_marks_fit_a_phone(page, workbook):
    page.set_viewport_size(PHONE | {"width": 320})
    visit(page, "mark")
    hand_in(page, workbook)
    expect(view(page).locator(".why").first).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_an_edit_to_the_pasted_class_marks_it_again(page):
    visit(page, "mark")
    paste_class(page, f"{ADA}\n{BEN}")
    field(page, "text").press("ControlOrMeta+End")
    field(page, "text").press("0")
    expect(column(page, ".verdict")).to_have_text([CORRECT, WRONG])
    expect(field(page, "text")).to_be_focused()
    assert [row["correct"] for row in downloaded(page)] == ["true", "false"]
    field(page, "text").clear()
    expect(page.locator("#roster")).to_be_hidden()
    expect(button(page, "Download the report")).to_be_disabled()


def test_clues_are_never_dropped_in_silence(page):
    visit(page, "mark?clues=8,,;,5,;,,")
    paste_class(page, f"{ADA}\n{BEN}")
    expect(column(page, ".verdict")).to_have_text([CORRECT, WRONG])
    field(page, "order").fill("4")
    expect(findings(page)).to_contain_text("The clues are for another size")
    field(page, "order").clear()
    expect(column(page, ".verdict")).to_have_text([CORRECT, WRONG])
    for place in (1, 2):
        cell(page, place, place).clear()
    expect(column(page, ".verdict")).to_have_text([CORRECT, CORRECT])
    expect(cell(page, 2, 2)).to_be_focused()


@pytest.mark.parametrize("text", ["8 1 6\n3 5 7\n4 9 2", "8 1 6\n3 5"], ids=["square", "short"])
def test_a_lone_file_has_one_name_on_the_page_and_in_the_report(page, tmp_path, text):
    (tmp_path / "Ada.txt").write_text(text)
    visit(page, "mark")
    hand_in(page, tmp_path / "Ada.txt")
    expect(column(page, "th")).to_have_text("Ada.txt")
    [row] = downloaded(page)
    assert row["name"] == "Ada.txt"
    assert row["remark"] in column(page, ".why").inner_text()


def test_a_clue_may_have_thousands_here_and_in_check(page):
    visit(page, "mark?order=3")
    unfold(page, "The clues")
    cell(page, 1, 1).fill("1,008")
    paste_class(page, f"Cy,1008,1001,1006,1003,1005,1007,1004,1009,1002\n{ADA}")
    expect(column(page, ".verdict")).to_have_text([CORRECT, WRONG])
    page.get_by_role("link", name="Open Ada in Check").click()
    expect(findings(page)).to_contain_text("The puzzle has 1008")


def test_a_picture_agrees_with_its_reason(page, tmp_path):
    work = {"Di.csv": "8,l,6\n3,5,7\n4,9,2", "Ed.csv": "8,1,6\n3,5,7\n4,9,2"}
    for name, text in work.items():
        (tmp_path / name).write_text(text)
    book = openpyxl.Workbook()
    book.active["A1"], book.active["B2"], book.active["B3"] = 8, 5, 9
    book.save(tmp_path / "Flo.xlsx")
    visit(page, "mark")
    hand_in(page, *(tmp_path / name for name in [*work, "Flo.xlsx"]))
    expect(column(page, ".why").first).to_contain_text("'l' in row 1, column 2")
    expect(column(page, ".why").last).to_contain_text("3 rows of 2 cells")
    expect(column(page, ".thumbnail")).to_have_text(["8✗6357492", "816357492", ""])


def test_one_large_square_leaves_the_other_pictures(page, client, tmp_path):
    large = client.get("/squares/33").json["square"]
    (tmp_path / "class.json").write_text(json.dumps({"Ada": LO_SHU, "Ben": large}))
    visit(page, "mark")
    hand_in(page, tmp_path / "class.json")
    expect(column(page, ".thumbnail")).to_have_text(["816357492", ""])


def test_check_does_not_contradict_a_row(page):
    visit(page, "mark?require=gnomon")
    paste_class(page, f"{ADA}\n{BEN}")
    why = column(page, ".why").first.inner_text()
    page.get_by_role("link", name="Open Ada in Check").click()
    expect(findings(page)).to_contain_text(why)
    expect(status(page)).to_contain_class("bad")


def test_check_says_when_the_clues_count(page):
    visit(page, "mark?order=3&clues=8,,;,,;,,")
    paste_class(page, f"{ADA}\nBen,2,7,6,9,,1,4,3,8")
    page.get_by_role("link", name="Open Ben in Check").click()
    expect(page.get_by_text("count only once no blank is left")).to_be_visible()
    expect(page.get_by_text("It is marked against")).to_be_hidden()
    cell(page, 2, 2).fill("5")
    expect(findings(page)).to_contain_text("The puzzle has 8")
    expect(page.get_by_text("It is marked against")).to_be_visible()


def test_the_readers_notes_are_folded_away(page):
    visit(page, "mark")
    paste_class(page, "Ada\n8 1 6\n3 5 7\n4 9 2\n\nBen\n2 7 6\n9 5 1\n4 3 8")
    expect(column(page, ".why")).to_have_text(["Magic, with constant 15."] * 2)
    note = page.get_by_text("Ada: Skipped the text above")
    expect(note).to_be_hidden()
    unfold(page, "2 notes on how the work was read")
    expect(note).to_be_visible()
