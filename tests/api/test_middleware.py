import json

import pytest

from queensquare import core
from queensquare.api import create_app
from queensquare.api.http import log
from queensquare.formats.writing import grids
from queensquare.settings import Settings


@pytest.fixture
def logged(capsys):
    def lines():
        log.flush()
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return lines


@pytest.mark.parametrize("url", ["/squares/3", "/squares/2", "/nowhere"])
def test_cors_is_open_errors_included(client, url):
    headers = client.get(url).headers
    assert headers["Access-Control-Allow-Origin"] == "*"
    assert (
        headers["Access-Control-Expose-Headers"]
        == "ETag, Queensquare-Note, Retry-After, X-Request-ID"
    )


@pytest.mark.parametrize("origins", ["*", "https://a.example"])
@pytest.mark.parametrize("method", ["GET", "OPTIONS"])
def test_no_other_site_may_read_the_metrics(origins, method):
    client = create_app(Settings(cors_origins=origins)).test_client()
    response = client.open("/metrics", method=method, headers={"Origin": "https://a.example"})
    assert response.status_code == 200
    assert not [name for name, _ in response.headers if name.startswith("Access-Control")]


def test_a_preflight(client):
    response = client.options("/wythoff/batch", headers={"Access-Control-Request-Method": "POST"})
    assert response.status_code == 200
    assert "Content-Type" in response.headers["Access-Control-Allow-Headers"]


@pytest.mark.parametrize(
    ("origin", "allowed"), [("https://b.example", True), ("https://b.example.org", False)]
)
def test_cors_can_be_narrowed(origin, allowed):
    client = create_app(Settings(cors_origins="https://a.example,https://b.example")).test_client()
    headers = client.get("/squares/3", headers={"Origin": origin}).headers
    assert headers.get("Access-Control-Allow-Origin") == (origin if allowed else None)
    assert headers.get_all("Vary") == ["Accept, Origin"]


@pytest.mark.parametrize(("given", "kept"), [("job-7.a", True), ("<b>", False), ("x" * 129, False)])
def test_one_log_line_with_the_request_id(client, logged, given, kept):
    response = client.get(
        "/wythoff/1/%1b%0a?x=\x7f", headers={"X-Request-ID": given}, buffered=True
    )
    (line,) = logged()
    assert line["request_id"] == response.headers["X-Request-ID"]
    assert (line["request_id"] == given) is kept
    assert (line["path"], line["query"]) == ("/wythoff/1/%1B%0A", "x=%7F")
    assert (line["route"], line["status"]) == ("/wythoff/{a}/{b}", 400)
    assert line["bytes"] == len(response.data)


def test_a_bug_shows_its_insides_only_in_the_log(client, logged, monkeypatch):
    monkeypatch.setattr(core, "analyse", lambda *_, **__: 1 / 0)
    response = client.get("/wythoff/1/2", buffered=True)
    assert (response.status_code, response.json["type"]) == (500, "/problems/internal-error")
    assert "Division" not in response.text
    (line,) = logged()
    assert line["request_id"] == response.json["request_id"]
    assert "ZeroDivisionError" in line["error"]


def test_a_stream_is_built_only_as_it_is_read(client, logged, monkeypatch):
    blocks, write = [], grids.as_json
    monkeypatch.setattr(
        grids, "as_json", lambda *given: (blocks.append(1) or b for b in write(*given))
    )
    client.get("/squares/10000").close()
    assert len(blocks) == 1
    assert "client left" in logged()[0]["error"]


def test_pages_allow_nothing_from_elsewhere(client):
    with client.get("/") as page:
        policy = page.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy


@pytest.mark.parametrize("url", ["/squares/3?format=text", "/squares/2", "/static/icon.svg"])
def test_browsers_are_told_not_to_guess_the_type(client, url):
    assert client.get(url).headers["X-Content-Type-Options"] == "nosniff"


def test_flask_can_be_told_which_hosts_to_trust():
    app = create_app(Settings())
    app.config["TRUSTED_HOSTS"] = ["good.example"]
    good, bad = (
        app.test_client().get("/squares/3", headers={"Host": f"{name}.example"})
        for name in ("good", "bad")
    )
    assert (good.status_code, bad.status_code) == (200, 400)
    assert "Host" in bad.json["detail"]
