"""The API page, and both pages under a path prefix."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests import servers
from tests.browser.steps import PHONE, status
from tests.tools import program


def try_out(page, operation, **parameters):
    """Gives the answer as the page shows it."""
    block = page.locator(f".opblock[id$='-{operation}']")
    block.locator(".opblock-summary-control").click()
    block.get_by_role("button", name="Try it out").click()
    for name, value in parameters.items():
        block.locator(f"[data-param-name={name}] input").fill(value)
        block.locator(f"[data-param-name={name}] input").blur()  # or it is taken in later
    block.get_by_role("button", name="Execute").click()
    return block.locator(".live-responses-table .response")


def test_a_square_is_whole_and_big_numbers_keep_their_digits(page):
    page.goto("/docs")
    expect(try_out(page, "build_square")).to_contain_text("[ [8,1,6], [3,5,7], [4,9,2] ]")
    pile = "123456789012345678901234567891"
    expect(try_out(page, "analyse_position", a=pile)).to_contain_text(f'"a": "{pile}",')


def test_the_page_fits_a_phone(page):
    page.set_viewport_size(PHONE)
    page.goto("/docs")
    for operation in ("build_square", "verify_square", "analyse_position"):
        expect(try_out(page, operation)).to_contain_text("200")
    page.locator("section.models").get_by_role("button", name="Expand all").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


@contextmanager
def stripping_the_prefix(nginx, site):
    def write(folder, port):
        temporary = ("client_body", "proxy", "fastcgi", "scgi", "uwsgi")
        (folder / "nginx.conf").write_text(f"""
            daemon off; pid nginx.pid; events {{}}
            http {{
                access_log off; {" ".join(f"{name}_temp_path {name};" for name in temporary)}
                server {{
                    listen 127.0.0.1:{port};
                    location / {{ return 404; }}
                    location /a/v1.0 {{ rewrite ^/a/v1.0/?(.*) /$1 break; proxy_pass {site}; }}
                }}
            }}""")

    with servers.nginx(nginx, write) as proxy:
        yield proxy


@contextmanager
def mounted_at_the_prefix(nginx, _):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SCRIPT_NAME", "/a/v1.0")
        with servers.service() as service, servers.proxy(nginx, [service]) as proxy:
            yield proxy


@pytest.mark.parametrize("deployment", [stripping_the_prefix, mounted_at_the_prefix])
def test_under_a_prefix_with_no_final_slash(page, site, deployment):
    with deployment(program("nginx"), site) as proxy:
        home = f"{proxy.url}/a/v1.0"
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{home}?from=a/b#build?order=3")
        expect(status(page)).to_contain_text("sums to 15")
        expect(page).to_have_url(f"{home}/?from=a/b#build?order=3")
        expect(page.locator("#stepper")).to_have_css("display", "grid")
        page.get_by_role("link", name="API").click()
        with page.expect_response(f"{home}/wythoff/12/14*") as answer:
            try_out(page, "analyse_position")
        assert answer.value.ok
        page.get_by_role("link", name="Back to the playground").click()
        expect(status(page)).to_contain_text("sums to 15")
    assert [url for url in asked if not url.startswith((home, "data:"))] == []
