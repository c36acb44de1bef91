"""Whatever the network does, the page says so plainly and offers to try again."""

import pytest
from playwright.sync_api import expect

from tests import servers
from tests.browser.steps import (
    button,
    cell,
    findings,
    press,
    problem,
    settle,
    square_on_board,
    status,
    visit,
)
from tests.tools import program

VERIFY = "**/squares/verify?*"


@pytest.mark.parametrize(
    ("answer", "sentence"),
    [
        ({"status": 502, "body": "<h1>Bad Gateway</h1>"}, "not answering just now (error 502)."),
        ({"status": 429, "json": {"detail": "Rate."}}, "The service is busy. Wait a moment."),
        ({"status": 200, "body": "<h1>Sign in</h1>"}, "did not come from the service."),
        (None, "cannot be reached."),
    ],
)
def test_a_failure_is_a_sentence_and_leaves_no_old_verdict(page, answer, sentence):
    visit(page, "check")
    page.route(VERIFY, lambda route: route.fulfill(**answer) if answer else route.abort(), times=1)
    page.goto("/#check?grid=1,2;3,4")
    expect(problem(page)).to_contain_text(sentence)
    expect(status(page)).to_have_text("No verdict.")
    press(page, "Try again")
    expect(status(page)).to_have_text("Not magic.")
    expect(problem(page)).to_be_hidden()


@pytest.mark.parametrize(
    ("address", "recovered"),
    [("puzzle?seed=1", "blanks to fill"), ("build", "111"), ("game?first=service", "Your move")],
)
def test_every_view_recovers(page, address, recovered):
    page.route("**/*ints=string", lambda route: route.fulfill(status=503), times=1)
    visit(page, address)
    press(page, "Try again")
    expect(status(page)).to_contain_text(recovered)


def test_a_search_shows_that_it_runs_and_can_be_stopped(page):
    visit(page, "check?grid=8,1,;,,;,,")
    held = []
    page.route("**/squares/complete?*", lambda route: held.append(route))
    button(page, "Fill the blanks").click()
    expect(page.get_by_text("Searching…")).to_be_visible()
    press(page, "Stop")
    expect(problem(page)).to_have_text("Stopped.")
    expect(button(page, "Try again")).to_be_focused()
    page.unroute_all(behavior="ignoreErrors")
    press(page, "Try again")
    expect(status(page)).to_have_text("Magic, with constant 15.")


@pytest.fixture
def timeless(browser, site):
    """A page whose clock moves only when told to. A clock is a whole context's."""
    with browser.new_context(base_url=site) as context:
        context.clock.install(time=0)
        context.clock.pause_at(3600)
        yield context.new_page()


def test_a_request_that_hangs_times_out(timeless):
    timeless.route(VERIFY, lambda route: None)
    with timeless.expect_request(VERIFY):
        timeless.goto("/#check")
    timeless.clock.fast_forward(20_000)
    expect(problem(timeless)).to_have_text("The service took too long to answer.")
    expect(button(timeless, "Try again")).to_be_visible()


def test_a_check_that_still_waits_for_more_typing_is_cancelled_too(timeless):
    visit(timeless, "check")
    cell(timeless, 1, 1).fill("")
    visit(timeless, "check?grid=8,1,;,,;,,")
    press(timeless, "Hint")
    timeless.clock.run_for(5000)
    expect(findings(timeless)).to_contain_text("15 − 8 − 1 = 6")


def test_a_newer_question_cancels_an_older_one(page):
    page.route(VERIFY, lambda route: None, times=1)
    with page.expect_request(VERIFY):
        page.goto("/#check")
    with page.expect_event("requestfailed"):
        visit(page, "check?grid=1,2;3,4")
    expect(status(page)).to_have_text("Not magic.")
    expect(problem(page)).to_be_hidden()


def test_a_game_outlives_the_service_behind_nginx(page):
    nginx = program("nginx")
    with servers.service() as first, servers.proxy(nginx, [first]) as proxy:
        page.goto(f"{proxy.url}/#game?level=10")
        settle(page)
        first.kill()
        square_on_board(page, 7, 8).click()
        expect(problem(page)).to_contain_text("not answering just now")
        with servers.service(port=first.port):
            press(page, "Try again")
    expect(status(page)).to_have_text("The service moved to (1, 2). Your move.")
