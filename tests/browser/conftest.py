"""Chromium on the playground, behind deploy/nginx.conf wherever nginx is installed."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import servers
from tests.tools import program

PATIENCE_MS = 60_000  # for a loaded machine; a test that passes never waits it out
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def site(request, url):
    try:
        nginx = program("nginx")
    except pytest.skip.Exception:
        nginx = None
    if not nginx or request.config.getoption("--url"):
        yield url
        return
    replica = servers.Server(int(url.rpartition(":")[2]), process=None, folder=None)
    with servers.proxy(nginx, [replica]) as proxy:
        yield proxy.url


@pytest.fixture(scope="package")
def browser():
    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="package")
def context(browser, site):
    """One for all tests, since it is slow to make. Each has a tab, and so a history, of its own."""
    context = browser.new_context(base_url=site, permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE_MS)
    return context


@pytest.fixture
def page(context):
    """It fails the test on any error in a script, or anything that the page's policy blocks."""
    page, errors = context.new_page(), []

    def note(message):
        # Chromium itself logs each refusal, which many tests provoke.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            errors.append(message.text)

    page.on("console", note)
    page.on("pageerror", errors.append)
    yield page
    page.close()
    assert errors == []
