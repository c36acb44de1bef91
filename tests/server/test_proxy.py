"""deploy/nginx.conf, in front of two replicas."""

import http.client
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
import requests

from queensquare.settings import Settings
from tests import servers
from tests.servers import wait_for
from tests.tools import program


@contextmanager
def deployment(rate=10**6):
    path = program("nginx")
    with (
        servers.service() as one,
        servers.service() as two,
        servers.proxy(path, [one, two], rate) as nginx,
    ):
        yield nginx, [one, two]


@pytest.fixture(scope="module")
def site():
    with deployment() as running:
        yield running


def problem(response):
    assert response.headers["Content-Type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.json()["type"].removeprefix("/problems/")


def test_the_live_suite_passes_through_it(site):
    command = [sys.executable, "-m", "pytest", "-q", "tests/live", "--url", site[0].url]
    result = subprocess.run(command, cwd=servers.TOP, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(("n", "solved"), [(7, 1), (307, 4)])
def test_small_answers_are_cached_and_large_ones_are_not(site, n, solved):
    nginx, replicas = site
    for k in range(4):
        response = requests.get(f"{nginx.url}/squares/{n}", headers={"X-Request-ID": f"id{k}"})
        assert (response.json()["order"], response.headers["X-Request-ID"]) == (n, f"id{k}")
    # The same URL in another format must miss the cache, and so marks the end in the logs.
    assert "," in requests.get(response.url, headers={"Accept": "text/csv"}).text[:6]

    def count():
        return sum(replica.output().count(f'"/squares/{n}"') for replica in replicas)

    wait_for(lambda: count() > solved)
    assert count() == solved + 1


def test_a_stream_is_not_buffered(site):
    nginx, replicas = site
    with requests.get(f"{nginx.url}/squares/9999", stream=True) as response:
        assert next(response.iter_content(100)).startswith(b'{"order":9999')
        assert not [path for path in (nginx.folder / "proxy").rglob("*") if path.is_file()]

    def lines():
        return [line for each in replicas for line in each.output().split("\n") if "/9999" in line]

    assert json.loads(wait_for(lines)[0])["bytes"] < 10**8


@pytest.mark.parametrize(("asked", "encoding"), [("gzip", "gzip"), ("identity", None)])
def test_compression_for_clients_that_ask(site, asked, encoding):
    response = requests.get(f"{site[0].url}/squares/301", headers={"Accept-Encoding": asked})
    assert response.headers.get("Content-Encoding") == encoding


@pytest.mark.parametrize(
    "path", ["/metrics", "//metrics", "/%6detrics", "/%2fmetrics", "/metrics?_"]
)
def test_metrics_stay_private(site, path):
    with closing(http.client.HTTPConnection("127.0.0.1", site[0].port)) as connection:
        connection.request("GET", path)
        assert json.load(connection.getresponse())["status"] == 404


def test_the_largest_body_and_one_byte_more(site):
    url, body = f"{site[0].url}/squares/verify", b"[[1]]".ljust(Settings().max_body_bytes)
    assert requests.post(url, body).json()["magic"]
    refusal = requests.post(url, body + b" ")
    assert (problem(refusal), refusal.json()["limit"]) == ("over-limit", len(body))


def test_the_rate_limit():
    with deployment(rate=1) as (nginx, _), requests.Session() as session:
        answers = [session.get(f"{nginx.url}/squares/3") for _ in range(300)]
    assert answers[0].ok
    refusal = next(answer for answer in answers if answer.status_code == 429)
    assert (problem(refusal), refusal.headers["Retry-After"]) == ("rate-limited", "1")


def test_no_small_get_fails_when_a_replica_is_killed_under_load():
    with deployment() as (nginx, replicas), ThreadPoolExecutor(6) as pool:

        def ask(a):
            with requests.Session() as session:
                return [session.get(f"{nginx.url}/wythoff/{a}/{b}").ok for b in range(200)]

        runs = [pool.submit(ask, a) for a in range(6)]
        wait_for(lambda: replicas[0].output().count("\n") > 30)
        replicas[0].kill()
        assert not all(run.done() for run in runs)
        assert all(all(run.result()) for run in runs)

        replicas[1].kill()
        assert problem(requests.get(f"{nginx.url}/wythoff/9/9")) == "unavailable"
