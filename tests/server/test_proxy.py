"""deploy/nginx.conf, in front of two replicas."""

import http.client
import json
import re
import resource
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

import pytest
import requests
import yaml

from queensquare.api.http.sizes import SMALL_ANSWER_BYTES
from queensquare.settings import Settings
from tests import servers
from tests.limits import ENDLESS, square_of_bytes
from tests.servers import TOP, wait_for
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
    url, body = f"{site[0].url}/squares/verify", square_of_bytes(Settings().max_body_bytes)
    assert requests.post(url, body).json()["magic"]
    refusal = requests.post(url, body + " ")
    assert (problem(refusal), refusal.json()["limit"]) == ("over-limit", len(body))


def test_the_rate_limit():
    with deployment(rate=1) as (nginx, _), requests.Session() as session:
        answers = [session.get(f"{nginx.url}/squares/3") for _ in range(1300)]
    assert answers[1000].ok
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


def test_no_request_fails_while_the_replicas_restart_in_turn(connect):
    with deployment() as (nginx, replicas), ExitStack() as stack, ThreadPoolExecutor(6) as pool:
        done, statuses = threading.Event(), []

        def ask(kind):
            with requests.Session() as session:
                while not done.is_set() and len(statuses) < 100_000:
                    if kind % 2:
                        answer = session.post(f"{nginx.url}/squares/verify", "1".ljust(9000 * kind))
                    else:
                        answer = session.get(f"{nginx.url}/wythoff/{kind}/{len(statuses)}")
                    statuses.append(answer.status_code)

        def served(more):
            enough = len(statuses) + more
            wait_for(lambda: len(statuses) > enough)

        runs = [pool.submit(ask, kind) for kind in range(6)]
        stack.callback(done.set)
        for replica in replicas:
            # A download keeps it draining, and meanwhile every request must go to the other.
            download = connect(replica, b"GET /squares/10000 HTTP/1.1\r\nHost: x\r\n\r\n")
            download.recv(1)
            served(50)
            replica.process.terminate()
            wait_for(lambda replica=replica: not replica.is_listening())
            served(200)
            assert replica.process.poll() is None
            download.close()
            assert replica.process.wait(20) == 0
            stack.enter_context(servers.service(port=replica.port))
        done.set()
        assert [run.result() for run in runs] and set(statuses) == {200}


@pytest.mark.parametrize(("size", "status"), [(90_000, 200), (200_000, 503)])
def test_a_small_post_is_sent_again_when_a_replica_drops_it(site, size, status):
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:
        dying = SimpleNamespace(port=listener.getsockname()[1])
        with servers.proxy(program("nginx"), [dying, site[1][0]]) as nginx:
            answer = pool.submit(requests.post, f"{nginx.url}/squares/verify", "1".ljust(size))
            with listener.accept()[0] as connection, connection.makefile("rb") as received:
                received.read(size)
            assert answer.result().status_code == status


def test_a_burst_of_new_answers_cannot_fill_the_cache_disk(connect):
    (disk,) = yaml.safe_load((TOP / "docker-compose.yml").read_text())["services"]["proxy"]["tmpfs"]
    room = int(re.search(r"size=(\d+)m", disk)[1]) * 2**20
    largest_entry = SMALL_ANSWER_BYTES + 12 * 1024
    with (
        servers.service(heavy_slots=1, queue_seconds=600, max_search_seconds=600) as replica,
        servers.proxy(program("nginx"), [replica], rate=10**6) as nginx,
        ThreadPoolExecutor(8) as pool,
    ):
        # Requests that wait hold the oldest keys, which nginx then cannot evict.
        search = b"POST /squares/complete?require=pandiagonal&timeout=600 HTTP/1.1\r\nHost: x\r\n"
        connect(replica, search + b"Content-Length: %d\r\n\r\n%b" % (len(ENDLESS), ENDLESS))
        wait_for(lambda: replica.metric("heavy_slots_in_use") == 1)
        for seed in range(60):
            connect(nginx, b"GET /squares/3/puzzle?seed=%d HTTP/1.1\r\nHost: x\r\n\r\n" % seed)
        wait_for(lambda: replica.metric("queue_length") == 60)

        def ask(start):
            with closing(http.client.HTTPConnection("127.0.0.1", nginx.port)) as connection:
                for k in range(start, room // largest_entry + 100, 8):
                    connection.request("GET", f"/wythoff/{k}/1")
                    answer = json.load(connection.getresponse())
                    assert answer.get("position") == {"a": k, "b": 1}, answer

        list(pool.map(ask, range(8)))
        entries = len(list((nginx.folder / "cache").iterdir()))
    assert room / 2 < entries * largest_entry < room * 0.85


def test_nginx_takes_more_connections_than_it_started_with_files(site, connect):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with ExitStack() as stack:
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))
        try:
            nginx = stack.enter_context(servers.proxy(program("nginx"), site[1]))
        finally:
            resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        for _ in range(700):
            connect(nginx, b"GET /hea")
        assert requests.get(f"{nginx.url}/health", timeout=10).ok
        assert "Too many open files" not in nginx.output("stderr")


def test_nginx_waits_as_long_as_the_service_may_take(site):
    timeouts = re.findall(
        r"proxy_(?:read|send)_timeout (\d+)s", (TOP / "deploy/site.conf").read_text()
    )
    assert [int(seconds) >= Settings().longest_wait for seconds in timeouts] == [True, True]
    # That line is the one that decides.
    search = "/squares/complete?require=pandiagonal&timeout=2"
    with servers.proxy(program("nginx"), site[1][:1], timeout=1) as hasty:
        assert problem(requests.post(hasty.url + search, ENDLESS)) == "unavailable"
    assert requests.post(site[0].url + search, ENDLESS).json()["status"] == "unknown"


@pytest.mark.parametrize("order", [9, 200], ids=["stored", "streamed"])
def test_if_match_means_the_same_behind_nginx(site, order):
    url, plain = f"{site[0].url}/squares/{order}", {"Accept-Encoding": "identity"}
    for _ in ("missed", "cached"):
        response = requests.get(url, headers=plain | {"If-Match": '"other"'})
        assert (response.status_code, problem(response)) == (412, "bad-request")
        etag = requests.get(url, headers=plain).headers["ETag"]
        assert requests.get(url, headers=plain | {"If-Match": etag}).status_code == 200


def test_the_metrics_are_hidden_under_a_prefix_too(monkeypatch):
    monkeypatch.setenv("SCRIPT_NAME", "/app")
    with servers.service() as replica, servers.proxy(program("nginx"), [replica]) as nginx:
        found = [requests.get(f"{each.url}/app/metrics").status_code for each in (replica, nginx)]
    assert found == [200, 404]


def test_the_proxys_health_check_ignores_http_proxy():
    proxy = yaml.safe_load((TOP / "docker-compose.yml").read_text())["services"]["proxy"]
    assert "-Y off" in " ".join(proxy["healthcheck"]["test"])
