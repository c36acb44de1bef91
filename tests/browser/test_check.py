import json
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    PHONE,
    as_strings,
    button,
    cell,
    expect_in_sight,
    field,
    findings,
    grid,
    in_url,
    paste_into,
    press,
    problem,
    status,
    unfold,
    visit,
)

LO_SHU = "8,1,6;3,5,7;4,9,2"


def read(page, text):
    field(page, "text").fill(text)
    press(page, "Read it")


def test_breaking_a_cell_shows_the_fix_and_a_curl_line_that_works(page):
    visit(page, "check")
    cell(page, 2, 3).fill("99")
    expect(findings(page)).to_contain_text("The second row adds up to 122")
    expect(findings(page)).to_contain_text("in row 2, column 3, change 99 to 11")
    expect(page.locator("#editor .failing")).to_have_text(["122"] * 3)
    printed = subprocess.check_output(page.locator("#curl").text_content() + " -s", shell=True)
    assert json.loads(printed)["fix"] == [{"row": 1, "col": 2, "old": "99", "new": "11"}]
    press(page, "Apply the fix")
    expect(status(page)).to_have_text("Magic, with constant 34.")
    expect(page.locator("#editor .filled input")).to_have_value("11")


def test_what_is_said_of_a_square(page):
    visit(page, f"check?grid={LO_SHU}")
    expect(findings(page)).to_contain_text("Associative")
    expect(findings(page)).not_to_contain_text("Bordered")
    for square, verdict, finding in [
        ("17,89,71;113,59,5;47,29,101", "Magic, with constant 177.", "Prime"),
        ("12,1,18;9,6,4;2,36,3", "Not magic.", "Multiplicative"),
        (
            "2,1/4,1 1/2;3/4,1¼,7/4;1,9/4,1/2",
            "Magic, with constant 15/4.",
            "from 1/4 in steps of 1/4",
        ),
        ("0.8,0.1,0.6;0.3,0.5,0.7;0.4,0.9,0.3", "Not magic.", "change 0.3 to 0.2"),
        ("5,5,5;5,5,5;5,5,5", "Every line sums to 15, but numbers repeat.", "5 is used more than"),
    ]:
        page.goto(f"/#check?grid={square}")
        expect(findings(page)).to_contain_text(finding)
        expect(status(page)).to_have_text(verdict)
    visit(page, "build?order=5&method=bordered")
    page.get_by_role("link", name="Check or edit").click()
    expect(findings(page)).to_contain_text("Bordered")


def test_pasted_blanks_stay_blanks(page):
    visit(page, "check")
    corners = as_strings([[1, None, None, 4], [None] * 4, [None] * 4, [13, None, None, 16]])
    for separator in ",\t;":
        read(page, "\n".join(map(separator.join, corners)))
        assert grid(page) == corners
        expect(status(page)).to_have_text("12 blanks to fill.")
    read(page, "8,1,6\n3,5,7\n4,9,2\n,,\n2,7,6\n9,5,1\n4,3,8")  # but here they part squares
    expect(status(page)).to_have_text("2 of 2 correct.")
    page.go_back()
    read(page, "7 0 5\n2 4 6\n3 8 2")  # a 0 among numbers is a number
    expect(findings(page)).to_contain_text("change 2 to 1")


def test_bad_input_is_shown_with_its_problem_and_nothing_older(page):
    visit(page, "check")
    read(page, "8 1 6\n3 5\n4 9 2")
    expect(problem(page)).to_contain_text("has 2 cells in row 2")
    expect(page.locator("#source")).to_have_text("8 1 6\n3 5\n4 9 2")
    expect(status(page)).to_have_text("It cannot be read as a square.")
    expect(page.locator("#editor")).to_be_hidden()
    expect(findings(page)).to_be_hidden()
    page.reload()
    expect(problem(page)).to_contain_text("has 2 cells in row 2")

    visit(page, "check?grid=,,;,,;,,&sum=16")
    expect(findings(page)).to_contain_text("ask for “Any, also fractions”. You can choose under")
    visit(page, "check")
    read(page, "1,2,3\n4,5,7\n,,")
    expect(status(page)).to_have_text("It cannot be completed.")
    assert grid(page) == [["1", "2", "3"], ["4", "5", "7"], ["", "", ""]]


def test_what_is_typed_stays_text_and_survives_a_reload(page):
    visit(page, "check")
    typed = "<img src=x>;,!%2c&#"
    cell(page, 2, 1).fill(typed)
    page.reload()
    expect(problem(page)).to_contain_text(f"'{typed}' in row 2, column 1")
    expect(status(page)).to_have_text("No verdict.")
    expect(cell(page, 2, 1)).to_have_value(typed)
    expect(cell(page, 2, 1)).to_have_attribute("aria-invalid", "true")
    field(page, "text").fill("a draft")
    page.reload()
    expect(field(page, "text")).to_have_value("a draft")


def test_long_cells_are_shown_whole_and_summed_exactly(page):
    visit(page, "check?grid=1,1;1,1")
    for row, col in [(1, 1), (1, 2), (2, 1), (2, 2)]:
        cell(page, row, col).fill("-12345678901234567891")
        assert cell(page, row, col).evaluate("cell => cell.scrollWidth <= cell.clientWidth")
    expect(status(page)).to_contain_text("-24691357802469135782")


def test_cells_pasted_into_the_grid_spread(page):
    visit(page, "check")
    unfold(page, "Start with an empty grid")
    field(page, "size").fill("5")
    press(page, "Empty grid")
    expect(status(page)).to_have_text("25 blanks to fill.")
    paste_into(page, cell(page, 2, 3), "1\t2\t3\r\n4\t\t6\r\n")
    expect(status(page)).to_have_text("20 blanks to fill.")
    paste_into(page, cell(page, 1, 1), "1 1/2")
    expect(status(page)).to_have_text("19 blanks to fill.")
    assert grid(page)[:3] == [["1 1/2", *[""] * 4], ["", "", "1", "2", "3"], ["", "", "4", "", "6"]]
    paste_into(page, cell(page, 2, 2), "8 1 6\n3 5 7\n4 9 2")  # a square takes the grid's place
    expect(status(page)).to_have_text("Magic, with constant 15.")


def test_the_grid_by_keyboard(page):
    visit(page, f"check?grid={LO_SHU}")
    cell(page, 1, 1).focus()
    for key in (
        "ArrowRight",
        "Enter",
        "1",
        "2",
        "ArrowLeft",
        "0",
        "ArrowDown",
        "ArrowLeft",
        "Delete",
        "Escape",
    ):
        page.keyboard.press(key)
    assert grid(page) == [["8", "1", "6"], ["3", "102", "7"], ["", "9", "2"]]
    expect(page.locator("#check-hint")).to_be_focused()


def test_filling_says_which_numbers_it_used_and_sets_them_apart(page):
    visit(page, "check?grid=1,,;,1,;,,")
    press(page, "Fill the blanks")
    page.reload()
    expect(status(page)).to_have_text("Every line sums to 3, and numbers repeat.")
    expect(status(page)).to_contain_class("good")
    expect(findings(page)).to_contain_text("It uses any whole numbers")
    expect(findings(page)).to_contain_text("It cannot use different positive whole numbers.")
    expect(page.locator("#editor .filled")).to_have_count(7)
    looks = "cell => ['fontWeight', 'fontStyle', 'color'].map(name => getComputedStyle(cell)[name])"
    given, filled = cell(page, 1, 1).evaluate(looks), cell(page, 1, 2).evaluate(looks)
    assert not set(given) & set(filled)


def test_hints_go_one_cell_at_a_time_with_the_numbers_chosen(page):
    visit(page, "check?grid=16,2,;,,;,,")
    unfold(page, "The numbers to use")
    field(page, "numbers").select_option("list")
    field(page, "values").fill("4 6 8 10 12 14 18")
    press(page, "Hint")
    expect(status(page)).to_have_text("6 blanks to fill.")
    expect(findings(page)).to_contain_text("30")
    press(page, "Hint")
    expect(status(page)).to_have_text("5 blanks to fill.")
    press(page, "Fill the blanks")
    assert grid(page) == as_strings([[16, 2, 12], [6, 10, 14], [8, 18, 4]])

    field(page, "numbers").select_option("run")
    expect(status(page)).to_have_text("Every line sums to 30, but it is not correct.")
    expect(findings(page)).to_contain_text("is 16, which is not among the given numbers")
    field(page, "start").fill("2")
    field(page, "step").fill("2")
    expect(status(page)).to_have_text("Magic, with constant 30.")


def test_each_of_several_puzzles_keeps_its_filled_cells_apart(page):
    visit(page, "check")
    text = b"8,1,_\n_,5,_\n_,_,_\n\n2,7,6\n9,5,1\n4,3,_\n"
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a file").press("Enter")
    chooser.value.set_files({"name": "puzzles.csv", "mimeType": "text/csv", "buffer": text})
    expect(status(page)).to_have_text("6 blanks to fill.")
    for which in ("2 of 2", "1 of 2"):
        press(page, "Fill the blanks")
        page.locator("#pick").select_option(which)
    page.reload()
    expect(page.locator("#editor .filled")).to_have_count(6)
    page.locator("#pick").select_option("2 of 2")
    expect(page.locator("#editor .filled")).to_have_count(1)


def test_an_empty_file_is_called_empty(page):
    visit(page, "check")
    page.locator("#file").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": b""})
    expect(problem(page)).to_have_text("File a.csv is empty.")


@pytest.mark.parametrize(("order", "format"), [(40, "csv"), (200, "npy")])
def test_a_file_too_large_to_edit_gets_its_verdict(page, client, order, format):
    visit(page, "check")
    data = client.get(f"/squares/{order}?format={format}").data
    page.locator("#file").set_input_files({"name": "large", "mimeType": "", "buffer": data})
    expect(status(page)).to_have_text(f"Magic, with constant {(order**3 + order) // 2}.")
    expect(page.locator("#editor")).to_be_hidden()
    page.reload()
    expect(problem(page)).to_contain_text("Open it again")


def test_the_numbers_for_the_blanks_can_be_typed_in(page):
    visit(page, "check?grid=8,1,6;3,5,7;4,,&numbers=list&values=9,2")
    cell(page, 3, 2).fill("9")
    cell(page, 3, 3).fill("2")
    expect(status(page)).to_have_text("Magic, with constant 15.")


def test_zeros_can_be_taken_for_blanks(page):
    visit(page, "check?grid=8,0,6;0,5,0;4,0,2")
    press(page, "Treat the zeros as blanks")
    expect(status(page)).to_have_text("4 blanks to fill.")


@pytest.mark.parametrize("date", ["1887-12-22", "2000-01-05", "2012-12-12"])
def test_a_birthday_square(page, date):
    visit(page, "check?numbers=normal")
    unfold(page, "Make a birthday square")
    field(page, "date").fill(date)
    press(page, "Start it")
    press(page, "Fill the blanks")
    top, second, *_ = [list(map(int, row)) for row in grid(page)]
    assert top == [int(date[start : start + 2]) for start in (8, 5, 0, 2)]
    assert sum(top[:2] + second[:2]) == sum(top)
    expect(status(page)).to_contain_class("good")
    expect(findings(page)).to_contain_text("as in a birthday square")
    expect(findings(page)).not_to_contain_text("gnomon", ignore_case=True)


def test_a_birthday_square_is_asked_only_of_a_4_by_4(page):
    visit(page, "check?require=gnomon")
    read(page, "8 1 _\n_ _ _\n_ _ _")
    expect(field(page, "require")).to_have_value("")
    expect(field(page, "require").locator("[value=gnomon]")).to_be_disabled()
    press(page, "Fill the blanks")
    expect(status(page)).to_have_text("Magic, with constant 15.")
    assert "gnomon" not in page.url


def test_an_impossible_grid_shows_its_working(page, client):
    visit(page, "check?grid=8,1,;,3,;,,&numbers=normal")
    square = [[8, 1, None], [None, 3, None], [None] * 3]
    said = client.post("/squares/complete?numbers=normal&explain=true", json=square).json
    steps = page.locator("#impossible-steps li")
    expect(status(page)).to_have_text("It cannot be completed.")
    expect(steps).to_have_text([step["text"] for step in said["explanation"]])
    assert steps.count() > 1
    cell(page, 2, 2).fill("5")
    expect(page.get_by_text("The working")).to_be_hidden()


@pytest.mark.parametrize(
    "number",
    [
        *("1,234,567", "1 234 567", "-1,234.5", "1.234,5", "12,34,567", "1\u202f234"),
        *("$1,234,567", "-£1,234.50", "1.234.567,00 €", "(1,234,567)", "CHF 1,234", "1 234 kr"),
    ],
)
def test_a_pasted_number_with_thousands_is_one_cell(page, number):
    visit(page, f"check?grid={LO_SHU}")
    paste_into(page, cell(page, 1, 1), number)
    expect(cell(page, 1, 1)).to_have_value(number)
    assert grid(page)[0][1:] == ["1", "6"]


def test_a_pasted_column_of_such_numbers_is_one_column(page):
    visit(page, f"check?grid={LO_SHU}")
    paste_into(page, cell(page, 1, 1), "1,234,567\r\n89\r\n")
    expect(findings(page)).to_contain_text("1234574")
    assert grid(page)[:2] == [["1,234,567", "1", "6"], ["89", "5", "7"]]
    paste_into(page, cell(page, 3, 1), "10,20,30")
    expect(cell(page, 3, 3)).to_have_value("30")


@pytest.mark.parametrize("mark", ["?", "_", "x"])
def test_a_typed_mark_is_a_blank(page, mark):
    visit(page, f"check?grid={LO_SHU}")
    cell(page, 2, 2).fill(mark)
    expect(status(page)).to_have_text("1 blank to fill.")
    press(page, "Fill the blanks")
    expect(page.locator("#editor .filled input")).to_have_value("5")


@pytest.mark.parametrize("values", [None, "2 4 ...", "18, 16, …, 2"], ids=str)
def test_a_list_may_have_dots_as_its_placeholder_does(page, values):
    visit(page, "check?grid=16,2,12;6,10,;,,&numbers=list")
    field(page, "values").fill(values or field(page, "values").get_attribute("placeholder"))
    press(page, "Hint")
    press(page, "Fill the blanks")
    expect(status(page)).to_have_text("Magic, with constant 30.")


@pytest.mark.parametrize("values", ["1, 2, 4, …", "2, …", "2, 4, …, 17", "0.1, 0.2, …"])
def test_dots_are_never_guessed_at(page, values):
    visit(page, f"check?grid=,,;,,;,,&numbers=list&values={values}")
    expect(problem(page)).to_contain_text("only for whole numbers in equal steps")


def test_the_filled_cells_can_be_cleared(page):
    visit(page, "check?grid=8,1,;,,;,,")
    press(page, "Fill the blanks")
    cell(page, 3, 3).fill("20")
    press(page, "Clear the filled cells")
    assert in_url(grid(page)) == "8,1,;,,;,,20"
    expect(button(page, "Clear the filled cells")).to_be_hidden()


def test_on_a_phone_a_hints_reason_is_in_sight(page):
    page.set_viewport_size(PHONE)
    visit(page, "check?grid=8,1,;,,;,,")
    press(page, "Hint")
    expect_in_sight(page, findings(page).locator("li", has_text="15 − 8 − 1 = 6"))
    expect_in_sight(page, cell(page, 1, 3))


def test_on_a_phone_a_hinted_cell_is_not_under_the_verdict(page):
    page.set_viewport_size({"width": 390, "height": 500})
    visit(page, "check?grid=,3,2,13;5,10,11,8;9,6,7,12;4,15,14,1")
    page.locator("#check-hint").evaluate("button => button.scrollIntoView()")
    press(page, "Hint")
    expect(status(page)).to_have_text("Magic, with constant 34.")
    verdict, pointed = status(page).bounding_box(), cell(page, 1, 1).bounding_box()
    assert pointed["y"] >= verdict["y"] + verdict["height"]


def test_a_square_of_primes(page):
    visit(page, "check?grid=17,,;,59,;,,")
    unfold(page, "The numbers to use")
    field(page, "numbers").select_option("primes")
    press(page, "Fill the blanks")
    expect(status(page)).to_have_text("Magic, with constant 177.")
    expect(findings(page)).to_contain_text("It uses different primes.")
    visit(page, f"check?grid={LO_SHU}&numbers=primes")
    expect(findings(page)).to_contain_text("is 8, which is not a prime")


def test_a_square_of_products(page):
    visit(page, "check?grid=18,1,;,,;,,&sum=15")
    field(page, "operation").select_option("product")
    field(page, "product").fill("216")
    press(page, "Fill the blanks")
    assert in_url(grid(page)) == "18,1,12;4,6,9;3,36,2"
    expect(status(page)).to_have_text("Every line has the same product.")
    expect(page.locator("#editor .sum:not(:empty)")).to_have_count(0)
    cell(page, 3, 3).fill("5")
    expect(status(page)).to_have_text("Not correct.")
    expect(findings(page)).to_contain_text("540")


def test_numbers_chosen_from_a_longer_list(page):
    visit(page, "check?grid=,,;,6,;,,&numbers=pool")
    expect(problem(page)).to_have_text("The list of numbers is still empty.")
    field(page, "values").fill(field(page, "values").get_attribute("placeholder"))
    press(page, "Fill the blanks")
    expect(status(page)).to_have_text("Magic, with constant 18.")
    expect(findings(page)).to_contain_text("It uses different numbers from your list.")


def test_how_many_ways(page):
    visit(page, "check?grid=8,,;,,;,,")
    press(page, "How many ways?")
    expect(status(page)).to_have_text("It can be filled in exactly 2 ways.")
    press(page, "Fill the blanks")
    press(page, "How many ways?")
    expect(status(page)).to_have_text("It can be filled in exactly 2 ways.")
    visit(page, "check?grid=,,;,,;,,&numbers=any")
    press(page, "How many ways?")
    expect(problem(page)).to_contain_text("cannot be counted. Ask for “From 1, counting up”")


def test_a_count_that_ran_out_of_time_is_not_called_exact(page):
    visit(page, f"check?grid={in_url([[None] * 5] * 5)}")
    page.route("**/*count=true*", lambda r: r.continue_(url=f"{r.request.url}&timeout=0.5"))
    press(page, "How many ways?")
    expect(status(page)).to_contain_text("ran out")


@pytest.mark.parametrize(
    "numbers",
    [
        ["1,234,567", "2,345,678", "3,456,789"],
        ["1 234 567", "22 345 678", "333 456 789"],
        ["100,000,000", "200,000,000", "300,000,000"],
    ],
    ids=["commas", "spaces", "nine digits"],
)
def test_three_pasted_millions_are_a_column_and_no_square(page, numbers):
    visit(page, f"check?grid={LO_SHU}")
    paste_into(page, cell(page, 1, 1), "\n".join(numbers))
    expect(cell(page, 3, 1)).to_have_value(numbers[2])
    assert [row[1:] for row in grid(page)] == [["1", "6"], ["5", "7"], ["9", "2"]]


def test_rows_of_three_digit_numbers_are_a_square_unless_a_sheet_gave_them(page):
    text = "108,101,106\n103,105,107\n104,109,102"
    visit(page, "check")
    paste_into(page, cell(page, 1, 1), text)
    expect(status(page)).to_have_text("Magic, with constant 315.")
    copy = """text => navigator.clipboard.write([new ClipboardItem(
        {"text/plain": text, "text/html": "<table><tr><td>108,101,106</td></tr></table>"})])"""
    page.evaluate(copy, text)
    cell(page, 1, 1).press("ControlOrMeta+V")
    expect(cell(page, 3, 1)).to_have_value("104,109,102")


def test_thousands_in_a_list_are_not_cut_into_two_numbers(page):
    visit(page, "check?grid=,,;,,;,,&numbers=pool&values=1,001, 1,002, 1,003")
    expect(problem(page)).to_contain_text("no comma inside a number")


@pytest.mark.parametrize(
    "square", ["8,1,6;3,5,7;4,9,3", "1,8,6;3,5,7;4,9,2", "8,1,6;3,0,7;4,9,2"], ids=str
)
def test_clearing_a_fix_brings_back_the_users_numbers(page, square):
    visit(page, f"check?grid={square}")
    press(page, "Apply the fix")
    assert in_url(grid(page)) == LO_SHU
    page.reload()
    press(page, "Clear the filled cells")
    assert in_url(grid(page)) == square


def test_a_pasted_4_by_4_is_not_held_to_the_birthday_rule(page):
    visit(page, "check?grid=22,12,18,87;,,,;,,,;,,,&require=gnomon")
    read(page, "1 2 15 16\n13 14 3 4\n12 7 10 5\n8 11 6 9")
    expect(status(page)).to_have_text("Magic, with constant 34.")
    expect(field(page, "require")).to_have_value("")


def test_only_the_first_hint_says_why_other_numbers_fail(page):
    visit(page, "check?grid=1,,;,,;,,")
    press(page, "Hint")
    expect(findings(page)).to_contain_text("1 to 9")
    press(page, "Hint")
    expect(status(page)).to_have_text("6 blanks to fill.")
    expect(findings(page)).not_to_contain_text("1 to 9")
