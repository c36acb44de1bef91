import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    button,
    field,
    press,
    problem,
    settle,
    square_on_board,
    status,
    visit,
)


def play(page, a, b):
    square_on_board(page, a, b).click()
    settle(page)


def expect_queen(page, a, b):
    expect(square_on_board(page, a, b)).to_contain_class("queen")


@pytest.mark.parametrize(
    ("options", "ending"),
    [
        ("a=4&b=5", "You reached the corner. You win!"),
        ("a=4&b=5&misere=1", "The service reached the corner. You win!"),
        ("a=4&b=7&tolerance=1", "You reached the corner. You win!"),
        ("a=2&b=4&first=service", "The service reached the corner. You lose."),
    ],
)
def test_a_whole_game_by_the_hints(page, options, ending):
    visit(page, f"game?level=10&{options}")
    while "corner" not in status(page).inner_text():
        press(page, "Hint")
        page.locator("#board .hint").click()
        settle(page)
    expect(status(page)).to_have_text(ending)
    expect(page.locator("#piles i")).to_have_count(0)
    assert set(
        page.locator("#review-moves li").evaluate_all("all => all.map(li => li.className)")
    ) == {"best"}


def test_the_board_has_axes_a_legend_and_marks_and_takes_keys(page):
    visit(page, "game?a=3&b=4&level=10")
    expect(page.locator("#board th[scope=col]")).to_have_text(list("01234567"))
    expect(page.locator("#board th[scope=row]")).to_have_text(list("76543210"))
    expect(page.locator("#board .legal")).to_have_count(3 + 4 + 3)
    expect(page.locator("#pile-b i")).to_have_count(4)
    field(page, "losing").check()
    expect(page.locator("#board .losing")).to_have_count(7)
    expect(page.get_by_text("Whoever moves from here loses")).to_be_visible()
    page.locator("#board .queen").focus()
    for key in ("ArrowLeft", "ArrowLeft", "ArrowDown", "Enter", "ArrowDown", "Enter"):
        page.keyboard.press(key)  # the first Enter is on a knight's move, which is ignored
    expect(status(page)).to_have_text("The service moved to (1, 1). Your move.")
    expect(page.locator("#board .queen")).to_be_focused()


def test_the_rule_shown_is_the_rule_played(page):
    visit(page, "game?a=3&b=3&moves=3:2,2:2&level=10&losing=1")
    field(page, "misere").check()
    expect(page.locator("#game-rule")).to_contain_text("reaches the corner loses")
    expect(square_on_board(page, 0, 1)).to_contain_class("losing")
    expect_queen(page, 3, 3)
    play(page, 0, 0)
    expect(status(page)).to_have_text("You reached the corner. You lose.")

    field(page, "tolerance").fill("1")
    expect(page.locator("#game-rule")).to_contain_text("off by up to 1 cell")
    expect(page.locator("#board .legal")).to_have_count(3 + 3 + 7)


def test_the_level_goes_to_the_service_and_keeps_the_game(page):
    visit(page, "game?moves=7:8,6:8&seed=4")
    field(page, "level").select_option("0")
    with page.expect_request("**/wythoff/6/7/move?level=0&seed=4&*"):
        play(page, 6, 7)


def test_a_game_that_cannot_be_played_is_refused(page):
    for options, why in [
        ("a=0&b=0", "would start in the corner"),
        ("a=4000", "0 to 19 stones"),
        ("moves=6:7", "the rules forbid"),
        ("a=0&b=0&first=service&misere=1", "would start in the corner"),
        ("b=x", "0 to 19 stones"),
        ("level=11", "from 0 to 10"),
        ("moves=7:x", "the rules forbid"),
    ]:
        visit(page, f"game?{options}")
        expect(problem(page)).to_contain_text(why)
        expect(page.locator("#board")).to_be_hidden()


def test_undo_back_and_reload(page):
    visit(page, "game?level=10")
    expect(button(page, "Undo")).to_be_disabled()
    play(page, 7, 8)
    expect_queen(page, 1, 2)
    page.reload()
    expect_queen(page, 1, 2)
    press(page, "Undo")
    expect_queen(page, 7, 9)
    page.go_back()
    expect_queen(page, 1, 2)
    page.go_back()
    expect_queen(page, 7, 9)


def test_the_review_names_the_blunder_and_goes_back_to_it(page):
    visit(page, "game?a=3&b=4&moves=3:3,0:0")
    expect(page.locator("#review-moves li")).to_have_text(
        [
            "You to (3, 3). A blunder: (1, 2) would have won. Play from here",
            "The service to (0, 0). The best move.",
        ]
    )
    page.get_by_role("link", name="Play from here").click()
    expect_queen(page, 3, 4)
    expect(page.locator("#review")).to_be_hidden()
