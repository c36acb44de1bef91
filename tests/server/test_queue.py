"""Admission under real gunicorn, at the default settings unless a test says otherwise."""

import json
import platform
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
import requests

from tests import limits, servers
from tests.limits import ENDLESS
from tests.servers import wait_for

SEARCH = (
    b"POST /squares/complete?require=pandiagonal&timeout=20 HTTP/1.1\r\nHost: x\r\n"
    b"Content-Length: %d\r\n\r\n%b" % (len(ENDLESS), ENDLESS)
)


@pytest.fixture(scope="module")
def server():
    with servers.service() as running:
        yield running


@pytest.mark.parametrize(
    ("path", "body"),
    [("/squares/5/puzzle?difficulty=hard&seed={}", None), ("/squares/complete", 6)],
)
def test_a_class_of_thirty_is_served(server, path, body):
    def ask(pupil):
        if body is None:
            return requests.get(server.url + path.format(pupil))
        square = [[pupil + 1, *[None] * 5], *[[None] * 6] * 5]
        return requests.post(server.url + path, json=square)

    with ThreadPoolExecutor(30) as pool:
        assert [answer.status_code for answer in pool.map(ask, range(30))] == [200] * 30


@pytest.mark.parametrize(
    "slow",
    [
        b"GET /squares/10000 HTTP/1.1\r\nHost: x\r\n\r\n",
        b"POST /squares/verify HTTP/1.1\r\nHost: x\r\nContent-Length: 99999999\r\n\r\n1 2",
    ],
    ids=["downloads", "uploads"],
)
def test_fifty_slow_transfers_shut_nothing(server, connect, slow):
    wait_for(lambda: server.metric("transfer_slots_in_use") == 0)
    for _ in range(50):
        connect(server, slow)
    wait_for(lambda: server.metric("transfer_slots_in_use") == 50)
    answers = [
        requests.get(f"{server.url}/squares/4/puzzle"),
        requests.post(f"{server.url}/squares/complete", limits.grid(4, None)),
        requests.post(f"{server.url}/squares/verify", limits.grid(100)),
        requests.get(f"{server.url}/squares/500"),
        requests.get(f"{server.url}/static/swagger-ui-bundle.js"),
    ]
    assert [answer.status_code for answer in answers] == [200] * 5
    assert server.metric("transfer_slots_in_use") >= 50


def test_work_stops_when_its_client_leaves(connect):
    with servers.service(threads=2, heavy_slots=1) as server:
        searching = connect(server, SEARCH)
        wait_for(lambda: server.metric("heavy_slots_in_use") == 1)
        waiting = connect(server, SEARCH)
        wait_for(lambda: server.metric("queue_length") == 1)
        waiting.close()
        wait_for(lambda: server.metric("queue_length") == 0)
        assert server.metric("heavy_slots_in_use") == 1
        searching.close()
        wait_for(lambda: server.output().count('"status":499') == 2)
        assert server.metric("heavy_slots_in_use") == 0
        assert server.metric("queue_wait_seconds_sum") > 0


def test_a_client_that_has_only_finished_sending_still_gets_its_answer(server, connect):
    sock = connect(server, SEARCH.replace(b"timeout=20", b"timeout=0.5"))
    sock.shutdown(socket.SHUT_WR)
    head, _, body = b"".join(iter(lambda: sock.recv(9999), b"")).partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 200 OK")
    assert json.loads(body)["status"] == "unknown"


def test_a_file_goes_to_a_slow_reader_without_a_thread_or_a_slot(connect):
    request = b"GET /static/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n"
    with servers.service(threads=2, heavy_slots=1, buffer_bytes=1) as server:
        socks = [connect(server, request * 12) for _ in range(3)]
        whole = requests.get(f"{server.url}/static/swagger-ui-bundle.js", timeout=10).content
        assert server.metric("transfer_slots_in_use") == server.metric("heavy_slots_in_use") == 0
        socks[0].shutdown(socket.SHUT_WR)
        assert b"".join(iter(lambda: socks[0].recv(1 << 20), b"")).count(whole) == 12


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="relies on /proc and malloc_trim")
def test_memory_falls_back_after_large_bodies():
    def resident():
        status = Path(f"/proc/{server.workers()[0]}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) // 1024

    with servers.service() as server, ThreadPoolExecutor(8) as pool:
        assert requests.post(f"{server.url}/squares/verify", "1").ok
        before, bodies = resident(), [limits.grid(1500, 10**6 + k) for k in range(8)]
        assert all(pool.map(partial(requests.post, f"{server.url}/squares/verify"), bodies))
        wait_for(lambda: resident() < before + 20, 15)
