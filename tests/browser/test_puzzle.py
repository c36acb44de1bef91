import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    as_strings,
    cell,
    field,
    findings,
    grid,
    in_url,
    paste_into,
    press,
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
        "magic_constant": "34",
    }
    page.route("**/puzzle?*", lambda route: route.fulfill(json=one_clue))
    answer(page, repeats)
    expect(status(page)).to_have_text("Not solved yet.")
    expect(findings(page)).to_have_text("Used more than once: 1, 16.")


def test_the_lines_marked_are_those_that_miss_the_puzzles_sum(page, puzzle):
    # Three cells in different rows and columns, so that 35 is the commonest sum.
    square, raised = [row[:] for row in puzzle["solution"]], []
    for r, c in blanks_of(puzzle):
        if len(raised) < 3 and all(r != row and c != col for row, col in raised):
            square[r][c] += 1
            raised.append((r, c))
    assert len(raised) == 3
    answer(page, square)
    expect(findings(page)).to_contain_text("miss 34.")
    marked = page.locator("#puzzle-grid .failing").all_inner_texts()
    assert "34" not in marked and len(marked) >= 6
    assert set(page.locator("#puzzle-grid .sum:not(.failing)").all_inner_texts()) == {"", "34"}


def test_a_hint_points_at_a_mistake_and_else_works_out_one_cell(page, puzzle):
    visit(page, "puzzle?seed=1")
    r, c = blanks_of(puzzle)[0]
    cell(page, r + 1, c + 1).fill("40")
    expect(findings(page)).to_contain_text("Not among 1 to 16: 40.")
    press(page, "Hint")
    expect(findings(page)).to_contain_text(f"Look again at the 40 in row {r + 1}, column {c + 1}.")
    cell(page, r + 1, c + 1).fill("")
    press(page, "Hint")
    (found,) = [(r, c) for r, c in blanks_of(puzzle) if grid(page)[r][c]]
    value = str(puzzle["solution"][found[0]][found[1]])
    expect(page.locator("#puzzle-grid .pointed input")).to_have_value(value)
    expect(findings(page)).to_contain_text(value)
    press(page, "Show the answer")
    expect(status(page)).to_have_text("This is the answer.")


def test_hard_is_offered_only_where_it_exists(page):
    visit(page, "puzzle?order=3&difficulty=hard")
    expect(field(page, "difficulty")).to_have_value("hard")
    field(page, "order").select_option("6")
    assert len(grid(page)) == 6
    expect(field(page, "difficulty")).to_have_value("easy")
    expect(field(page, "difficulty").locator("[value=hard]")).to_be_disabled()
