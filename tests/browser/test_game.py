import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    PHONE,
    button,
    copied,
    expect_in_sight,
    field,
    findings,
    press,
    problem,
    settle,
    square_on_board,
    status,
    unfold,
    visit,
)


def play(page, a, b):
    square_on_board(page, a, b).click()
    settle(page)


def play_by_the_hints(page):
    while "corner" not in status(page).inner_text():
        while button(page, "Hint").is_enabled():
            press(page, "Hint")
        page.locator("#board .hint").click()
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
    play_by_the_hints(page)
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


def test_three_hints_each_tell_more(page, client):
    texts = [hint["text"] for hint in client.get("/wythoff/4/6/hint").json["hints"]]
    visit(page, "game?a=4&b=6")
    for given, (way, marked) in enumerate([(0, 0), (4, 0), (0, 1)], 1):
        press(page, "Hint")
        expect(findings(page).locator("li")).to_have_text(texts[:given])
        expect(page.locator("#board .way")).to_have_count(way)
        expect(page.locator("#board .hint")).to_have_count(marked)
    expect(square_on_board(page, 3, 5)).to_contain_class("hint")
    expect(button(page, "Hint")).to_be_disabled()
    play(page, 4, 5)
    expect(findings(page)).to_be_hidden()


def test_a_lost_position_has_one_hint(page):
    visit(page, "game?a=3&b=5")
    press(page, "Hint")
    expect(findings(page)).to_contain_text("You cannot win")
    expect(button(page, "Hint")).to_be_disabled()


@pytest.mark.parametrize("rule", ["", "misere=1", "tolerance=1"])
def test_win_in_three(page, rule):
    visit(page, f"game?level=0&first=service&{rule}")
    press(page, "Win in three")
    page.reload()
    expect(status(page)).to_have_text("Win in 3 moves. Only one first move does it.")
    expect(field(page, "level")).to_have_value("10")
    play_by_the_hints(page)
    expect(findings(page)).to_have_text("The puzzle is solved.")
    expect(page.locator("#review-moves li", has_text="You to")).to_have_count(3)
    press(page, "New game")
    expect(field(page, "level")).to_have_value("0")


def test_a_puzzle_that_is_lost_or_does_not_fit(page):
    visit(page, "game?a=4&b=6&goal=3&level=0")
    play(page, 4, 4)
    expect(status(page)).to_have_text("The service reached the corner. You lose.")
    expect(findings(page)).to_have_text("Undo, and try another move.")
    visit(page, "game?tolerance=19")
    press(page, "Win in three")
    expect(problem(page)).to_contain_text("too large for the board")


def test_on_a_phone_the_queen_and_each_hint_are_in_sight(page):
    page.set_viewport_size(PHONE)
    visit(page, "game?a=12&b=14&level=10")
    queen = page.locator("#board .queen")
    play(page, 12, 12)
    expect_in_sight(page, queen)
    press(page, "Undo")
    expect_in_sight(page, queen)
    for _ in range(3):
        press(page, "Hint")
        expect_in_sight(page, findings(page).locator("li").last)
    expect(status(page)).to_contain_text("The hint marks")


@pytest.mark.parametrize("move", [(1, 14), (4, 14)], ids=str)
def test_on_a_phone_the_queens_moves_are_in_sight(page, move):
    page.set_viewport_size(PHONE)
    visit(page, "game?a=12&b=14&level=10")
    assert page.evaluate("scrollY") == 0
    play(page, *move)
    expect(status(page)).to_contain_text("The service moved")
    for a, b in [(0, 0), (move[0], 0)]:
        expect_in_sight(page, square_on_board(page, a, b))
    expect_in_sight(page, page.locator("#board .queen"))


def test_a_win_is_never_credited_to_a_higher_level(page):
    visit(page, "game?a=3&b=4&level=0&moves=3:3,2:2,0:0")
    expect(status(page)).to_contain_text("You win!")
    field(page, "level").select_option("10")
    expect(status(page)).to_have_text("Your move. Pick a dot.")

    visit(page, "game?a=3&b=4&level=0&moves=3:3,2:2")
    for level in ("5", "10"):
        field(page, "level").select_option(level)
    play(page, 0, 0)
    expect(findings(page)).to_have_text("The service played part of this game at level 0.")


def test_a_move_that_was_undone_does_not_count_against_the_level(page):
    visit(page, "game?a=4&b=6&level=0&moves=3:5,3:4")
    field(page, "level").select_option("10")
    press(page, "Undo")
    play_by_the_hints(page)
    expect(status(page)).to_contain_text("You win!")
    expect(findings(page)).to_be_hidden()

    visit(page, "game?a=4&b=6&level=0&levels=5&moves=3:5,3:4,1:2,1:1")
    field(page, "level").select_option("10")
    press(page, "Undo")
    play_by_the_hints(page)
    expect(findings(page)).to_have_text("The service played part of this game at level 5.")


def test_a_puzzles_link_leaves_out_its_answer(page, site):
    visit(page, "game?a=4&b=6&goal=3&losing=1&moves=3:5,3:4,1:2,1:1,0:0")
    assert copied(page, "Copy link") == f"{site}/#game?a=4&b=6&goal=3"


@pytest.mark.parametrize(
    ("value", "on"), [("false", False), ("0", False), ("No", False), ("true", True), ("1", True)]
)
def test_a_tick_in_a_link_means_what_it_says(page, value, on):
    visit(page, f"game?misere={value}&losing={value}")
    expect(page.locator("#game-rule")).to_contain_text("loses" if on else "wins")
    expect(field(page, "misere")).to_be_checked(checked=on)
    expect(page.locator("#board .losing").first).to_be_visible(visible=on)


def test_the_losing_cells_are_ticked_only_while_they_are_shown(page):
    visit(page, "game")
    page.route("**/wythoff/board?*", lambda route: route.abort(), times=1)
    field(page, "losing").click()
    expect(problem(page)).to_contain_text("cannot be reached")
    expect(field(page, "losing")).to_be_checked(indeterminate=True)
    press(page, "Hint")
    expect(page.locator("#board .losing")).to_have_count(7)
    expect(field(page, "losing")).to_have_js_property("indeterminate", False)


@pytest.mark.parametrize("width", [390, 1200])
def test_the_form_stays_still_while_a_pile_is_typed(page, width):
    page.set_viewport_size(PHONE | {"width": width})
    visit(page, "game?moves=7:7,0:0")
    unfold(page, "Start and rules")
    pile = field(page, "b")
    pile.click()
    pile.press("End")
    top = pile.bounding_box()["y"]
    for key in ("Backspace", "1", "9", "9", "Backspace", "Backspace"):
        pile.press(key)
        settle(page)
        assert pile.bounding_box()["y"] == pytest.approx(top, abs=1), key
    expect_queen(page, 7, 1)
    pile.fill("20")
    expect(page.get_by_text("A pile has 0 to 19 stones.")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_moves_number_can_be_read_on_a_losing_cell(page, scheme):
    def luminance(property):
        colour = cell.evaluate("(cell, name) => getComputedStyle(cell)[name]", property)
        parts = re.fullmatch(r"rgb\((\d+), (\d+), (\d+)\)", colour).groups()
        red, green, blue = (((int(part) / 255 + 0.055) / 1.055) ** 2.4 for part in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    page.emulate_media(color_scheme=scheme)
    visit(page, "game?a=3&b=4&moves=1:2,1:1,0:0&losing=1")
    cell = page.locator("#board .losing", has_text="1")
    darker, lighter = sorted(map(luminance, ["color", "backgroundColor"]))
    assert lighter / darker >= 4.5  # the contrast that WCAG asks of text


def test_the_link_and_the_curl_line_can_be_copied(page, site):
    visit(page, "game?level=10")
    play(page, 7, 8)
    assert copied(page, "Copy link") == f"{site}/#game?level=10&moves=7:8,1:2"
    expect(button(page, "Copy link")).to_be_visible()
    page.get_by_text("For programmers").click()
    assert copied(page, "Copy").startswith(f"curl '{site}/wythoff/7/8/move?level=10")


def test_copying_works_where_the_browser_offers_no_clipboard(page, site):
    visit(page, "game?a=5")
    page.evaluate("navigator.clipboard.writeText('something else')")
    page.evaluate("navigator.clipboard.writeText = undefined")
    assert copied(page, "Copy link") == f"{site}/#game?a=5"
