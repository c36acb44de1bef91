import json
import re
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.known_squares import KNIGHT_5
from tests.servers import TOP
from tests.tools import program

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, url):
    """A page that fails the test on any console error, or any request to another site."""
    context = browser.new_context(base_url=url)
    page, errors = context.new_page(), []
    # Chromium itself logs each refusal, which some tests provoke.
    refusal = re.compile("Failed to load resource: .* 422")
    page.on(
        "console",
        lambda m: m.type == "error" and not refusal.match(m.text) and errors.append(m.text),
    )
    page.on("pageerror", errors.append)
    page.on("request", lambda r: r.url.startswith((url, "data:", "blob:")) or errors.append(r.url))
    yield page
    context.close()
    assert errors == []


def new_game(page, a, b, first="you", misere=False):
    page.goto("/")
    page.get_by_label("Pile a").fill(str(a))
    page.get_by_label("Pile b").fill(str(b))
    page.get_by_label("First move").select_option(first)
    page.get_by_label("Misère").set_checked(misere)
    page.get_by_role("button", name="New game").click()
    return page.locator("#game-status")


@pytest.mark.parametrize(
    ("start", "first", "misere", "ending"),
    [
        ((12, 14), "you", False, "You reached the corner. You win!"),
        ((12, 14), "you", True, "The service reached the corner. You win!"),
        ((5, 6), "service", False, "The service reached the corner. You lose."),
    ],
)
def test_a_whole_game_by_the_hints(page, start, first, misere, ending):
    status = new_game(page, *start, first, misere)
    for _ in range(10):
        expect(status).to_contain_text(re.compile("Your move|corner"))
        if "corner" in status.inner_text():
            break
        page.get_by_role("button", name="Hint").click()
        page.locator("#board .hint").click()
    expect(status).to_have_text(ending)
    expect(page.locator("#piles i")).to_have_count(0)


def test_the_board_shows_moves_and_losing_cells_and_takes_keys(page):
    status = new_game(page, 3, 4)
    expect(page.locator("#board .legal")).to_have_count(3 + 4 + 3)
    expect(page.locator("#pile-b i")).to_have_count(4)
    page.get_by_label("Show the losing cells").check()
    expect(page.locator("#board .losing")).to_have_count(7)
    page.locator("#board .queen").focus()
    for key in ("ArrowLeft", "ArrowLeft", "ArrowDown", "Enter", "ArrowDown", "Enter"):
        page.keyboard.press(key)  # the first Enter is on a knight's move, which is ignored
    expect(status).to_have_text("The service moved to (1, 1). Your move.")


def test_building_stepping_and_downloading(page):
    page.goto("/#build")
    expect(page.locator("#constant")).to_have_text("Every line sums to 111.")
    page.get_by_role("spinbutton", name="Order").fill("5")
    page.get_by_role("button", name="Build").click()
    page.get_by_label("Method").select_option("knight")
    expect(page.locator("#figures td")).to_have_text([str(c) for row in KNIGHT_5 for c in row])

    page.get_by_role("button", name="From the start").click()
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#step-text")).to_contain_text("a knight's move away")
    with page.expect_download() as download:
        page.get_by_role("link", name="csv").click()
    assert download.value.path().read_text().startswith("10,18,1,14,22\n")

    page.get_by_role("button", name="Check or edit").click()
    expect(page.locator("#verdict")).to_have_text("Pandiagonal, with constant 65.")


def test_breaking_a_cell_shows_the_fix_and_a_curl_line_that_works(page):
    page.goto("/#check")
    page.get_by_label("Row 1, column 2").fill("99")
    expect(page.locator("#findings")).to_contain_text("at row 1, column 2, change 99 to 7")
    expect(page.locator("#editor .failing")).to_have_text(["126"] * 3)
    printed = subprocess.check_output(page.locator("#check .curl").inner_text() + " -s", shell=True)
    assert json.loads(printed)["fix"] == [{"row": 1, "col": 2, "old": "99", "new": "7"}]
    page.get_by_role("button", name="Apply the fix").click()
    expect(page.locator("#verdict")).to_have_text("Magic, with constant 34.")


@pytest.mark.parametrize(
    ("text", "constant"),
    [(f"Title\n{2**60} {2**60}\n{2**60} {2**60}", 2**61), ("25,12,19,87\n,,,\n,,,\n,,,", 143)],
)
def test_pasting(page, text, constant):
    page.goto("/#check")
    page.get_by_label("Paste a square").fill(text)
    page.get_by_role("button", name="Read it").click()
    expect(page.locator("#verdict")).to_contain_text(f"with constant {constant}.")


def test_a_puzzle_and_its_completion(page):
    page.goto("/#check")
    page.get_by_role("button", name="Take a puzzle").click()
    expect(page.locator("#verdict")).to_contain_text("blanks to fill")
    page.get_by_role("button", name="Fill the blanks").click()
    expect(page.locator("#verdict")).to_contain_text("with constant 34.")


def test_filling_a_puzzle_keeps_to_its_rules(page):
    page.goto("/#check")
    page.get_by_role("button", name="Take a puzzle").click()
    expect(page.locator("#verdict")).to_contain_text("blanks to fill")
    page.locator("#editor .found").first.fill("40")
    page.get_by_role("button", name="Fill the blanks").click()
    expect(page.locator("#findings")).to_contain_text("outside 1..16")


def test_a_move_that_gets_no_answer_is_taken_back(page):
    status = new_game(page, 3, 4)
    page.route("**/wythoff/3/3", lambda route: route.fulfill(status=422, json={"detail": "No."}))
    page.get_by_label("(3, 3), legal").click()
    expect(status).to_contain_text("Try your move again")
    expect(page.locator("#board .queen")).to_have_attribute("data-b", "4")


def test_a_problem_is_shown_as_text(page):
    page.goto("/#check")
    page.get_by_label("Row 0, column 0").fill("<img src=x>")
    expect(page.locator("#check .problem")).to_contain_text("'<img src=x>' is not a number")


@pytest.mark.parametrize("view", ["game", "build", "check"])
def test_nothing_overflows_a_phone(page, view):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(f"/#{view}")
    expect(page.locator(f"#{view}")).to_have_attribute("aria-busy", "false")
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_api_page_can_try_a_route(page):
    page.goto("/docs")
    page.locator("#operations-wythoff-analyse_position .opblock-summary-control").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"outcome": "win"')


def test_the_manuals_fetch_loop_plays_a_game(page, url):
    (loop,) = re.findall(
        r"```js\n(.*?)```", (TOP / "docs/wythoff.md").read_text("utf-8"), re.DOTALL
    )
    page.goto("/")
    loop = loop.replace("http://localhost:8000", url).replace("console.log", "said.push")
    said = page.evaluate(f"async () => {{ const said = []; {loop} return said; }}")
    assert (said[0], said[-1]) == ("left to (4, 7)", "diagonal to (0, 0)")
