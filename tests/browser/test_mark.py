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
CORRECT, WRONG, UNREAD = "Correct", "Not correct", "Cannot be read"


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


def column(page, name):
    return page.locator(f"#roster tbody {name}")


def test_a_workbook_has_a_row_for_each_pupil(page, client, workbook):
    visit(page, "mark")
    hand_in(page, workbook)
    expect(column(page, "th")).to_have_text(list(CLASS))
    expect(status(page)).to_have_text("3 of 6 correct. 3 cannot be read.")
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
    with page.expect_download() as download:
        button(page, "Download the report").click()
    rows = list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    assert [row["correct"] for row in rows] == ["true", "false", "false"]
    assert rows[2]["remark"] == "The square is 2×2, but it must be 3×3."


def test_a_class_that_is_opened_in_check_is_marked(page, workbook):
    visit(page, "check?numbers=normal")
    hand_in(page, workbook, by="Open a file…")
    expect(status(page)).to_have_text("2 of 6 correct. 3 cannot be read.")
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
    expect(column(page, "th").last).to_have_text("Square 500")


def test_the_marks_fit_a_phone(page, workbook):
    page.set_viewport_size(PHONE | {"width": 320})
    visit(page, "mark")
    hand_in(page, workbook)
    expect(view(page).locator(".why").first).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
