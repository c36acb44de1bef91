import http.client
import json
import resource
import signal
import socket
import time
from contextlib import suppress
from pathlib import Path

import pytest
import requests

from tests import servers
from tests.servers import wait_for

POST = b"POST /squares/verify HTTP/1.1\r\nHost: x\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
STREAM = b"GET /squares/10000 HTTP/1.1\r\nHost: x\r\n\r\n"
STALLED = {
    "nothing": b"",
    "half a header": b"GET /health HTTP/1.1\r\nHo",
    "half a small body": POST + b"Content-Length: 100\r\n\r\n1",
    "half a large body": POST + b"Content-Length: 100000\r\n\r\n1",
    "half a chunked body": CHUNKED + b"5\r\n1",
    "a body that is only promised": POST + b"Expect: 100-continue\r\nContent-Length: 9\r\n\r\n",
    "a body that no route reads": POST.replace(b"verify", b"3") + b"Content-Length: 99999\r\n\r\n",
    "a reader that stops": STREAM,
    "a client that lingers": b"GET /health HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n",
}


def serving(**settings):
    with servers.service(
        threads=2,
        heavy_slots=1,
        buffer_bytes=1,  # room for one transfer
        queue_seconds=1,
        max_body_bytes=10**6,
        **settings,
    ) as server:
        yield server
        assert "Traceback" not in server.output("stderr") + server.output()


@pytest.fixture(scope="module")
def patient():
    """It drops no one while a test runs, so any answer proves that a thread was free."""
    yield from serving(idle_seconds=600)


@pytest.fixture(scope="module")
def strict():
    yield from serving(idle_seconds=1, transfer_seconds=3)


def answer(sock):
    with http.client.HTTPResponse(sock) as response:
        response.begin()
        return response.status, json.loads(response.read())


def has_room(server):
    return requests.get(f"{server.url}/squares/200").status_code == 200


def sockets_of(server):
    (worker,) = server.workers()
    count = 0
    for link in Path(f"/proc/{worker}/fd").iterdir():
        with suppress(FileNotFoundError):
            count += str(link.readlink()).startswith("socket:")
    return count


def is_dropped(sock, byte=b"x"):
    try:
        sock.send(byte)
    except OSError:
        return True
    return False


def test_others_are_served_beside_more_bad_clients_than_threads(patient, connect):
    wait_for(lambda: has_room(patient))
    for sent in STALLED.values():
        for _ in range(5):
            connect(patient, sent)
    assert requests.get(f"{patient.url}/wythoff/1/2", timeout=20).status_code == 200
    assert not has_room(patient)


def test_readers_that_stop_on_small_answers_hold_no_thread(patient, connect):
    request = b"GET /squares/70 HTTP/1.1\r\nHost: x\r\n\r\n"
    socks = [connect(patient, request * 600) for _ in range(3)]
    time.sleep(1)  # for the buffers to fill
    assert requests.get(f"{patient.url}/health", timeout=20).status_code == 200
    socks[0].shutdown(socket.SHUT_WR)
    whole = requests.get(f"{patient.url}/squares/70").content
    assert b"".join(iter(lambda: socks[0].recv(1 << 20), b"")).count(whole) == 600


def test_idle_connections_make_room_for_new_ones(patient, connect):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    for _ in range(1010):
        connect(patient, STALLED["half a header"])
    assert requests.get(f"{patient.url}/health", timeout=20).status_code == 200


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="counts sockets in /proc")
def test_every_bad_client_is_dropped(connect):
    with servers.service(idle_seconds=1) as server:
        requests.get(f"{server.url}/health")
        idle = 1  # the listener
        wait_for(lambda: sockets_of(server) == idle)
        socks = {name: connect(server, sent) for name, sent in STALLED.items()}
        wait_for(lambda: sockets_of(server) > idle)
        wait_for(lambda: sockets_of(server) == idle)
        assert answer(socks["half a large body"])[0] == 400
        assert "Traceback" not in server.output("stderr") + server.output()


@pytest.mark.parametrize("name", ["half a header", "half a large body"])
def test_a_client_that_trickles_is_dropped(strict, connect, name):
    sock = connect(strict, STALLED[name])
    assert wait_for(lambda: is_dropped(sock, b" ") or time.sleep(0.1))


def test_a_slow_but_steady_reader_meets_the_total_deadline(strict, connect):
    wait_for(lambda: has_room(strict))
    sock, received = connect(strict, STREAM), 0
    with suppress(ConnectionResetError):
        while piece := sock.recv(1 << 20):
            received += len(piece)
            time.sleep(0.02)
    assert 10**6 < received < 8 * 10**8


def test_a_client_that_leaves_stops_the_work(patient, connect):
    wait_for(lambda: has_room(patient))
    sock = connect(patient, STREAM.replace(b"Host", b"X-Request-ID: leaver\r\nHost"))
    sock.recv(1000)
    sock.close()
    (line,) = wait_for(lambda: [each for each in patient.output().split("\n") if "leaver" in each])
    assert json.loads(line)["bytes"] < 10**8
    assert has_room(patient)


BROKEN = {
    "chunks over the limit": (
        CHUNKED + (b"10000\r\n" + b"1".ljust(0x10000) + b"\r\n") * 20 + b"0\r\n\r\n",
        413,
    ),
    "a length over the limit": (POST + b"Content-Length: 1000001\r\n\r\n1", 413),
    "no last chunk": (CHUNKED + b"1\r\n1\r\n", 400),
    "a bad chunk": (CHUNKED + b"1\r\n1\r\nzz\r\n", 400),
    "a small body cut short": (POST + b"Content-Length: 9\r\n\r\n1", 400),
    "a large body cut short": (POST + b"Content-Length: 99999\r\n\r\n1", 400),
    "not HTTP": (b"NOT HTTP AT ALL\r\n\r\n", 400),
    "bare line feeds": (b"GET / HTTP/1.1\nHost: x\n\n", 400),
    "an unknown transfer coding": (POST + b"Transfer-Encoding: rot13\r\n\r\n", 501),
    "an unknown expectation": (POST + b"Expect: miracles\r\n\r\n", 417),
}


@pytest.mark.parametrize(
    "rest",
    [b"/ HTTP/9\r\n", b"/ HTTP/1.1\r\nno colon\r\n", b"/" + b"a" * 40_000 + b" HTTP/1.1\r\n"],
    ids=["a bad version", "a bad header", "a long URL"],
)
def test_a_malformed_head_request_gets_no_body(patient, connect, rest):
    sock = connect(patient, b"HEAD " + rest + b"\r\n")
    head, _, body = b"".join(iter(lambda: sock.recv(9999), b"")).partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 4") and b"problem+json" in head and body == b""


@pytest.mark.parametrize(("sent", "status"), BROKEN.values(), ids=BROKEN)
def test_part_of_a_request_never_gets_a_verdict(patient, connect, sent, status):
    wait_for(lambda: has_room(patient))
    sock = connect(patient, sent)
    sock.shutdown(socket.SHUT_WR)
    found, problem = answer(sock)
    assert found == problem["status"] == status


@pytest.mark.parametrize(("stop", "sent"), [(signal.SIGINT, STREAM), (signal.SIGTERM, b"GET")])
def test_stopping_does_not_wait_to_be_killed(connect, stop, sent):
    with servers.service(idle_seconds=600) as server:
        connect(server, sent)
        assert requests.get(f"{server.url}/health").status_code == 200
        server.process.send_signal(stop)
        assert server.process.wait(25) == 0


def test_requests_in_pieces_and_in_a_row(patient, connect):
    one = POST + b"Content-Length: 1\r\n\r\n7"
    sock = connect(patient, b"")
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for byte in one:
        sock.sendall(bytes([byte]))
        time.sleep(0.001)
    assert answer(sock)[1]["magic_constant"] == 7
    sock.sendall(one * 3)
    sock.shutdown(socket.SHUT_WR)
    assert b"".join(iter(lambda: sock.recv(9999), b"")).count(b'"magic_constant":7') == 3
