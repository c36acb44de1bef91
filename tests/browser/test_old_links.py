"""Links that release 1.1 made. People have stored them, so each must open what it opened then."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import field, grid, in_url, square_on_board, status, view, visit


@pytest.mark.parametrize(
    ("link", "cells", "verdict"),
    [
        ("order=3&seed=7", ",,;,5,;4,9,", "6 blanks to fill."),
        ("seed=482913", "7,12,,6;,13,16,;,,,15;11,,5,", "8 blanks to fill."),
        ("difficulty=hard&seed=1", ",5,4,;3,10,,;,,,;,,14,", "11 blanks to fill."),
        ("order=3&seed=7&answer=8,,;,,;,,2", "8,,;,5,;4,9,2", "4 blanks to fill."),
        ("order=3&seed=7&answer=8,1,6;3,,7;,,2", "8,1,6;3,5,7;4,9,2", "Solved!"),
        ("order=3&seed=7&answer=8,1,6;3,5,7;4,9,2", "8,1,6;3,5,7;4,9,2", "This is the answer."),
    ],
    ids=["small", "by default", "hard", "begun", "solved", "revealed"],
)
def test_a_puzzle(page, link, cells, verdict):
    visit(page, f"puzzle?{link}")
    assert in_url(grid(page)) == cells
    expect(status(page)).to_contain_text(verdict)


def test_a_game(page):
    rules = "first=service&level=8&misere=1&tolerance=1&seed=31"
    visit(page, f"game?a=12&b=14&{rules}&moves=11:12,11:9,9:9&losing=1")
    expect(status(page)).to_have_text("The service moved to (9, 9). Your move.")
    expect(square_on_board(page, 11, 9)).to_contain_class("previous")
    expect(square_on_board(page, 0, 1)).to_contain_class("losing")
    expect(page.locator("#game-rule")).to_contain_text("1 cell. Whoever reaches the corner loses")
    expect(field(page, "level")).to_have_value("8")
    visit(page, "game")
    expect(square_on_board(page, 7, 9)).to_contain_class("queen")


def test_several_squares_in_check(page):
    visit(page, "check?grid=8,1,6;3,5,7;4,9,3!2,7,6;9,5,1;4,3,8&pick=1&filled=0,4")
    assert in_url(grid(page)) == "2,7,6;9,5,1;4,3,8"
    expect(view(page).locator(".editor .filled")).to_have_count(2)
    page.locator("#pick").select_option("1 of 2")
    expect(status(page)).to_have_text("Not magic.")
    expect(view(page).locator(".editor .filled")).to_have_count(0)
