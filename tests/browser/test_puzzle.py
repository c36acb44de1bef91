import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    PHONE,
    as_strings,
    button,
    cell,
    copied,
    expect_in_sight,
    field,
    findings,
    grid,
    in_url,
    paste_into,
    press,
    problem,
    status,
    visit,
)


@pytest.fixture(scope="module")
def puzzle(client):
    return client.get("/squares/4/puzzle?seed=1").json


def blanks_of(puzzle):
    return [(r, c) for r in range(4) for c in range(4) if puzzle["square"][r][c] is None]


def answer(page, square):
    visit(page, f"puzzle?seed=1&answer={in_url(square)}")


def test_solving_by_keyboard_with_a_reload_on_the_way(page, puzzle):
    visit(page, "puzzle?seed=1")
    *blanks, (last_row, last_col) = blanks_of(puzzle)
    page.locator("#puzzle-grid .filled input").first.focus()
    for r, c in blanks:
        page.keyboard.type(f"{puzzle['solution'][r][c]}")
        page.keyboard.press("Tab")  # which passes over the clues
    page.reload()
    expect(status(page)).to_have_text("1 blank to fill.")
    last = str(puzzle["solution"][last_row][last_col])
    expect(page.locator("#unused li")).to_have_text([last])
    cell(page, last_row + 1, last_col + 1).fill(last)
    expect(status(page)).to_have_text("Solved! Every line sums to 34.")


def test_clues_cannot_be_typed_pasted_or_linked_over(page, puzzle):
    another_magic_square = [row[::-1] for row in puzzle["solution"]]
    answer(page, another_magic_square)
    expect(status(page)).to_have_text("Not solved yet.")
    press(page, "Start again")
    clue = page.locator("#puzzle-grid .locked input").first
    expect(clue).not_to_be_editable()
    clue.click()
    page.keyboard.type("99")
    assert grid(page) == as_strings(puzzle["square"])
    paste_into(page, cell(page, 1, 1), "0\t0\t0\t0\n" * 4)
    expect(status(page)).to_have_text("Not solved yet.")
    assert grid(page) == as_strings([[clue or 0 for clue in row] for row in puzzle["square"]])


def test_a_magic_square_with_repeats_is_no_solution(page, puzzle):
    repeats = [[1, 16, 1, 16], [16, 1, 16, 1], [16, 1, 16, 1], [1, 16, 1, 16]]
    # The service's own puzzles have enough clues to rule this out, so the clues are thinned.
    one_clue = puzzle | {
        "square": [["1", None, None, None]] + [[None] * 4] * 3,
        "solution": as_strings(puzzle["solution"]),
        "magic_constant": "34",
    }
    page.route("**/puzzle?*", lambda route: route.fulfill(json=one_clue))
    answer(page, repeats)
    expect(status(page)).to_have_text("Not solved yet.")
    expect(findings(page)).to_have_text("The number 1 is used more than once.")


def test_the_lines_marked_are_those_that_miss_the_puzzles_sum(page, puzzle):
    # Three cells in different rows and columns, so that 35 is the commonest sum.
    square, raised = [row[:] for row in puzzle["solution"]], []
    for r, c in blanks_of(puzzle):
        if len(raised) < 3 and all(r != row and c != col for row, col in raised):
            square[r][c] += 1
            raised.append((r, c))
    assert len(raised) == 3
    answer(page, square)
    expect(findings(page)).to_contain_text("adds up to 35")
    marked = page.locator("#puzzle-grid .failing").all_inner_texts()
    assert "34" not in marked and len(marked) >= 6
    assert set(page.locator("#puzzle-grid .sum:not(.failing)").all_inner_texts()) == {"", "34"}


def test_a_hint_points_at_a_mistake_and_else_works_out_one_cell(page, puzzle):
    visit(page, "puzzle?seed=1")
    r, c = blanks_of(puzzle)[0]
    cell(page, r + 1, c + 1).fill("40")
    expect(findings(page)).to_contain_text("is 40, which is not one of the numbers 1 to 16.")
    press(page, "Hint")
    expect(findings(page)).to_contain_text(f"Look again at the 40 in row {r + 1}, column {c + 1}.")
    cell(page, r + 1, c + 1).fill("")
    press(page, "Hint")
    (found,) = [(r, c) for r, c in blanks_of(puzzle) if grid(page)[r][c]]
    value = str(puzzle["solution"][found[0]][found[1]])
    expect(page.locator("#puzzle-grid .pointed input")).to_have_value(value)
    expect(findings(page)).to_contain_text(value)
    while button(page, "Hint").is_enabled():
        press(page, "Hint")
    expect(status(page)).to_have_text("Solved, with 8 hints. Every line sums to 34.")


def test_hard_is_offered_only_where_it_exists(page):
    visit(page, "puzzle?order=3&difficulty=hard")
    expect(field(page, "difficulty")).to_have_value("hard")
    field(page, "order").select_option("6")
    assert len(grid(page)) == 6
    expect(field(page, "difficulty")).to_have_value("easy")
    expect(field(page, "difficulty").locator("[value=hard]")).to_be_disabled()


def test_an_unfinished_answer_is_blamed_only_for_what_is_written(page):
    visit(page, "puzzle?order=3&seed=7&answer=８,?,;,,;,,2")
    expect(status(page)).to_have_text("4 blanks to fill.")
    expect(findings(page)).to_be_hidden()
    expect(page.locator("#puzzle-grid .sum:not(:empty)")).to_have_text(["15", "15"])
    cell(page, 1, 2).fill("9")
    expect(findings(page)).to_have_text("The number 9 is used more than once.")
    expect(cell(page, 1, 2)).to_have_attribute("aria-invalid", "true")
    cell(page, 1, 2).fill("one")
    expect(problem(page)).to_contain_text("'one' in row 1, column 2")


def test_a_revealed_answer_is_never_solved(page, context, puzzle):
    visit(page, "puzzle?seed=1")
    press(page, "Show the answer")
    page.get_by_role("link", name="Play").click()
    page.get_by_role("link", name="Puzzle", exact=True).click()
    with context.new_page() as other:
        other.goto(page.url)
        for each in (page, other):
            assert grid(each) == as_strings(puzzle["solution"])
            expect(status(each)).to_have_text("This is the answer.")
    expect(page.locator("#puzzle-grid input:read-write")).to_have_count(0)
    paste_into(page, cell(page, 1, 1), "16\t5")
    press(page, "Start again")
    assert grid(page) == as_strings(puzzle["square"])


def test_the_link_to_share_holds_the_puzzle_alone(page, site):
    visit(page, "puzzle?order=3&difficulty=hard&seed=7")
    press(page, "Hint")
    press(page, "Show the answer")
    clean = f"{site}/#puzzle?order=3&difficulty=hard&seed=7"
    assert copied(page, "Copy link") == clean
    page.get_by_label("Leave out").check()
    assert copied(page, "Copy link") == f"{clean}&reveal=no"


def test_a_link_can_leave_out_the_answer(page, site, puzzle):
    visit(page, "puzzle?seed=1&reveal=no&shown=1")
    assert grid(page) == as_strings(puzzle["square"])
    press(page, "Hint")
    press(page, "Start again")
    expect(page.get_by_text("Show the answer").locator("visible=true")).to_have_count(0)
    assert copied(page, "Copy link") == f"{site}/#puzzle?seed=1&reveal=no"


@pytest.mark.parametrize("order", [4, 9])
def test_on_a_phone_a_hints_cell_and_reason_are_in_sight(page, order):
    page.set_viewport_size(PHONE)
    visit(page, f"puzzle?order={order}&seed=1")
    press(page, "Hint")
    expect_in_sight(page, findings(page))
    expect_in_sight(page, page.locator("#puzzle-grid .pointed"))
