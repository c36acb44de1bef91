"""What any deployment must do. Point it at one with `make test ARGS="tests/live --url URL"`."""

import json

import pytest
import requests

from tests.known_squares import LUX_6
from tests.naive import squares as naive


def test_build_verify_and_play(url):
    built = requests.get(f"{url}/squares/6")
    assert built.json()["square"] == LUX_6
    as_curl_does = {"Content-Type": "application/x-www-form-urlencoded"}
    assert requests.post(f"{url}/squares/verify", built.content, headers=as_curl_does).json()[
        "magic"
    ]
    assert requests.get(f"{url}/wythoff/12/14").json()["best_move"]["to"] == {"a": 3, "b": 5}


def test_a_stream_can_be_piped_as_a_chunked_upload(url):
    body = requests.get(f"{url}/squares/702").content
    assert naive.magic(json.loads(body)["square"])
    pieces = (body[start : start + 50_000] for start in range(0, len(body), 50_000))
    assert requests.post(f"{url}/squares/verify", pieces).json()["normal"]


def test_a_file_upload(url):
    files = {"file": ("square.csv", "8;1;6\r\n3;5;7\r\n4;9;2".encode("utf-16"))}
    assert requests.post(f"{url}/squares/verify", files=files).json()["magic_constant"] == 15


def test_the_longest_url(url):
    pile = "9" * 4000
    answer = requests.get(f"{url}/wythoff/{pile}/{pile}?misere=false&explain=false&ints=string")
    assert answer.json()["best_move"]["take"] == {"a": pile, "b": pile}


@pytest.mark.parametrize("path", ["/squares/5", "/squares/500"])
def test_head_and_conditional_requests(url, path):
    etag = requests.head(url + path).headers["ETag"]
    assert requests.get(url + path, headers={"If-None-Match": etag}).status_code == 304
    assert requests.get(url + path).json()["square"]


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/health", '"version"'),
        ("/openapi.yaml", "openapi: 3.1"),
        ("/", "Queen in the corner"),
        ("/docs", "swagger-ui"),
        ("/static/swagger-ui-bundle.js", "SwaggerUIBundle"),
        ("/static/main.js", "import"),
    ],
)
def test_pages(url, path, words):
    response = requests.get(url + path, headers={"X-Request-ID": "mine"})
    assert (response.status_code, response.headers["X-Request-ID"]) == (200, "mine")
    assert words in response.text


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/squares/2", {}, 422),
        ("/wythoff/1/" + "9" * 9000, {}, 414),
        ("/wythoff/1/" + "9" * 50_000, {}, 414),
        ("/health", {"Cookie": "x" * 9000}, 431),
        ("/health", {f"X-{k}": "x" * 4000 for k in range(20)}, 431),
        ("/health", {"Content-Length": "many"}, 400),
    ],
    ids=["order 2", "long URL", "very long URL", "long header", "many headers", "bad length"],
)
def test_every_error_is_a_problem(url, path, headers, status):
    response = requests.get(url + path, headers=headers)
    assert (response.status_code, response.json()["status"]) == (status, status)
    assert response.headers["Content-Type"] == "application/problem+json"
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert response.headers["X-Request-ID"]
