"""The page as a whole: on a phone, under forced colours, and from view to view."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    PHONE,
    button,
    field,
    press,
    square_on_board,
    status,
    view,
    visit,
)


def test_nothing_overflows_a_small_phone(page):
    page.set_viewport_size({"width": 320, "height": 640})
    long_cells = ";".join([",".join(["1234567890" * 4] * 2)] * 2)
    for address in (
        *("game", "game?a=19&b=19&misere=1", "puzzle?order=12&seed=1"),
        *("build?order=21&sum=5&count=3", f"check?grid={long_cells}&numbers=run"),
        "mark?order=12&numbers=run",
    ):
        visit(page, address)
        assert page.evaluate("document.documentElement.scrollWidth") == 320, address


@pytest.mark.parametrize(("start", "least"), [("", 44), ("a=19&b=12", 40)])
def test_the_boards_cells_can_be_tapped(page, start, least):
    page.set_viewport_size(PHONE)
    visit(page, f"game?{start}")
    queen = page.locator("#board .queen")
    expect(queen).to_be_in_viewport(ratio=0.9)
    assert min(queen.bounding_box()["width"], queen.bounding_box()["height"]) >= least


def test_on_a_phone_the_verdict_and_a_new_puzzle_are_in_sight(page):
    page.set_viewport_size(PHONE)
    visit(page, "puzzle?seed=1")
    for part in (status(page), page.locator("#puzzle-grid"), button(page, "New puzzle")):
        expect(part).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size(PHONE | {"height": 500})
    for address, control in [("puzzle?seed=1", "#reveal"), ("check", "#open-file")]:
        visit(page, address)
        page.locator(control).evaluate("control => control.scrollIntoView()")
        expect(status(page)).to_be_in_viewport(ratio=0.99)
    field(page, "text").fill("1 2\n3 4")
    press(page, "Read it")
    expect(view(page).locator(".editor")).to_be_in_viewport(ratio=0.99)


def test_each_mark_on_the_board_shows_under_forced_colours(page):
    page.emulate_media(forced_colors="active")
    visit(page, "game?moves=7:8,6:8&losing=1")
    plain, legal, queen, losing, previous, corner = (7, 3), (6, 2), (6, 8), (2, 1), (7, 8), (0, 0)

    def middle(a, b):
        box = square_on_board(page, a, b).bounding_box()
        return page.screenshot(
            clip={"x": box["x"] + 4, "y": box["y"] + 4, "width": 32, "height": 32}
        )

    assert middle(*plain) == middle(7, 1)
    assert len({middle(*each) for each in (plain, legal, queen, losing, previous, corner)}) == 6


def test_each_view_is_found_as_it_was_left(page):
    visit(page, "game?moves=7:8,6:8")
    page.get_by_role("link", name="Build").click()
    field(page, "order").fill("7")
    page.get_by_role("link", name="API").click()
    page.get_by_role("link", name="Back to the playground").click()
    expect(status(page)).to_contain_text("Order 7")
    page.get_by_role("link", name="Play").click()
    expect(page.locator("#board .queen")).to_have_accessible_name("(6, 8), the queen")


def test_the_policy_lets_no_other_inline_script_run(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        policy = page.goto(site).headers["content-security-policy"]
        assert "unsafe" not in policy
        script = "Object.assign(document.createElement('script'), {text: 'ran = 1'})"
        page.evaluate(f"document.head.append({script})")
        assert page.evaluate("window.ran") is None
        assert context.request.get(f"{site}/static/index.html").status == 404
