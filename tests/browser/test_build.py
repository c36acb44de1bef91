import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    PHONE,
    button,
    expect_in_sight,
    field,
    press,
    problem,
    settle,
    status,
    unfold,
    visit,
)
from tests.known_squares import KNIGHT_5


def cells(page):
    return page.locator("#figures [role=cell]")


def notice(page):
    return page.locator("#sheet-text")


def test_building_stepping_downloading_and_checking(page):
    visit(page, "build?order=5")
    field(page, "method").select_option("knight")
    square = [str(c) for row in KNIGHT_5 for c in row]
    expect(page.locator("#finished [role=cell]")).to_have_text(square)
    expect(page.locator("#step-count")).to_contain_text("Step 1 of")
    press(page, "Last")
    expect(cells(page)).to_have_text(square)
    press(page, "First")
    press(page, "Next")
    page.reload()
    expect(page.locator("#step-text")).to_contain_text("a knight's move away")
    with page.expect_download() as download:
        page.get_by_role("link", name="csv").click()
    assert download.value.path().read_text().startswith("10,18,1,14,22\n")
    page.get_by_role("link", name="Check or edit").click()
    expect(status(page)).to_have_text("Magic and pandiagonal, with constant 65.")


def test_the_square_shown_is_the_one_asked_for(page):
    visit(page, "build")
    field(page, "method").select_option("strachey")
    order = field(page, "order")
    order.fill("1")
    expect(problem(page)).to_contain_text("strachey method does not fit order 1")
    expect(page.locator("#figures")).to_be_hidden()
    order.press("End")
    order.press("0")
    expect(status(page)).to_have_text("Order 10, by the strachey method. Every line sums to 505.")
    expect(field(page, "method")).to_have_value("strachey")
    field(page, "method").select_option("")
    order.fill("40")
    press(page, "Last")
    expect(cells(page)).to_have_count(1600)
    order.fill("1001")
    expect(page.locator("#figures figcaption")).to_have_text("The top left corner")
    expect(status(page)).to_contain_text("501502001")
    order.fill("1000000")
    expect(page.locator("#step-text")).to_have_text("Order 1000000 is too large to send whole.")
    expect(page.locator("#downloads")).to_be_hidden()
    order.fill("")
    expect(status(page)).to_have_text("No square.")
    order.fill("2")
    expect(problem(page)).to_contain_text("No normal magic square of order 2")


def test_a_wanted_sum_and_the_methods_that_fit(page):
    visit(page, "build?order=8")
    expect(page.locator("optgroup[label='For this order'] option")).to_contain_text(
        ["random", "franklin", "bimagic"]
    )
    field(page, "method").select_option("franklin")
    expect(status(page)).to_contain_text("franklin method")
    field(page, "method").select_option("")
    field(page, "order").fill("3")
    unfold(page, "A wanted sum")
    field(page, "sum").fill("16")
    expect(status(page)).to_contain_text("sums to 16.")
    expect(page.locator("#finished [role=cell]").nth(4)).to_have_text("16/3")
    page.reload()
    expect(field(page, "sum")).to_be_visible()
    expect(field(page, "sum")).to_have_value("16")


def test_the_lessons_draw_their_regions(page):
    visit(page, "build?order=6&method=lux&at=last")
    expect(page.locator(".region")).to_have_text(list("LLLLULULU"))
    block, first, last = (
        each.bounding_box()
        for each in (page.locator(".region").nth(4), cells(page).nth(14), cells(page).nth(21))
    )
    assert (block["x"], block["y"]) == pytest.approx((first["x"], first["y"]), abs=3)
    assert block["x"] + block["width"] == pytest.approx(last["x"] + last["width"], abs=3)
    visit(page, "build?order=5&method=terrace&at=1")
    expect(page.locator(".region")).to_have_text(["Frame", "↓", "→", "←", "↑"])


@pytest.mark.parametrize("width", [390, 1200])
def test_next_stays_where_it_is(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    visit(page, "build?order=10&at=1")
    places = []
    while button(page, "Next").is_enabled():
        places.append(button(page, "Next").bounding_box())
        press(page, "Next")
    assert len(places) > 2 and places == [button(page, "Next").bounding_box()] * len(places)


def test_a_worksheet_opens_and_back_returns_to_its_form(page):
    visit(page, "build")
    unfold(page, "Print a worksheet")
    field(page, "title").fill("Class 5b <b>& friends")
    field(page, "count").fill("2")
    field(page, "numbers").select_option("decimals")
    button(page, "Open the page to print").click()
    page.wait_for_url("**/squares/3/worksheet?count=2&*start=0.1&step=0.1&*format=html")
    expect(page.locator("h1")).to_have_text("Class 5b <b>& friends")
    expect(page.get_by_text("Worksheet 1")).to_have_count(2)
    expect(page.locator("table")).to_have_count(2 * 2)
    page.go_back()
    settle(page)
    expect(field(page, "count")).to_have_value("2")


@pytest.mark.parametrize(
    "recipe", ["order=3&seed=1", "order=4&seed=1", "order=5&method=bordered", "order=100"]
)
def test_another_square_is_always_another(page, recipe):
    visit(page, f"build?{recipe}&at=last")
    for _ in range(4):
        before = cells(page).all_inner_texts()
        press(page, "Another square")
        assert cells(page).all_inner_texts() != before


def test_on_a_phone_another_square_is_in_sight(page):
    page.set_viewport_size(PHONE)
    visit(page, "build?order=5")
    for _ in range(2):
        press(page, "Another square")
        expect_in_sight(page, page.locator("#figures .figure").last)
        expect(field(page, "seed")).to_be_hidden()


def test_a_worksheet_says_that_it_has_few_answers_and_offers_other_numbers(page):
    visit(page, "build?count=30")
    button(page, "Open the page to print").click()
    expect(notice(page)).to_contain_text("30 puzzles have only 8 different answers")
    expect(page.get_by_role("link", name="Open it")).to_be_visible()
    button(page, "Use other numbers").click()
    expect(page.locator(".answers table")).to_have_count(30)
    assert len(set(page.locator(".answers table").all_inner_texts())) > 8


def test_a_worksheet_takes_numbers_of_the_teachers_own(page):
    visit(page, "build?count=1&numbers=own&start=100&step=0")
    button(page, "Open the page to print").click()
    expect(notice(page)).to_contain_text("Worksheet 1 was not made. step")
    field(page, "step").fill("10")
    button(page, "Open the page to print").click()
    expect(page.locator(".answers td", has_text="180")).to_have_count(1)


def test_a_slow_worksheet_outlasts_other_buttons(page):
    visit(page, "build?count=1")
    held = []
    page.route("**/worksheet?*", lambda route: held.append(route), times=1)
    button(page, "Open the page to print").click()
    press(page, "Next")
    page.get_by_role("link", name="Play").click()
    press(page, "Hint")
    expect(notice(page)).to_have_text("Setting the puzzles of worksheet 1…")
    held[0].continue_()
    expect(notice(page)).to_have_text("Worksheet 1 is ready.")
    page.get_by_role("link", name="Open it").click()
    expect(page.locator("h1")).to_have_text("Magic squares")


def test_a_slow_worksheet_can_be_stopped(page):
    visit(page, "build?count=1")
    page.route("**/worksheet?*", lambda route: None)
    button(page, "Open the page to print").click()
    with page.expect_event("requestfailed"):
        button(page, "Stop").click()
    expect(notice(page)).to_be_hidden()
