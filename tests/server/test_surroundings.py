"""The service where files are few, logs are not read, folders vanish and streams are cut."""

import fcntl
import os
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
import requests

from tests import servers
from tests.servers import wait_for


def in_shell(script):
    """`queensquare serve`, which the script calls "$0" "$@"."""
    return ["sh", "-c", script, servers.COMMAND, "serve"]


@pytest.mark.parametrize("limit", ["ulimit -n 256", "ulimit -Sn 256"])
def test_more_connections_than_files(connect, limit):
    with servers.service(command=in_shell(f'{limit}; exec "$0" "$@"')) as server:
        for _ in range(400):
            connect(server, b"GET /hea")
        assert requests.post(f"{server.url}/squares/complete", "_", timeout=20).ok
        assert server.output("stderr").count("Booting worker") == 1


def flood(server, count):
    with requests.Session() as session:
        assert all(
            session.get(f"{server.url}/health?_={'x' * 300}", timeout=20).ok for _ in range(count)
        )


@pytest.mark.parametrize("errors_too", ["", "2>&1"])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_log_that_nobody_reads(tmp_path, stop, errors_too):
    os.mkfifo(pipe := tmp_path / "log")
    start = "from queensquare.server import command; command.main()"
    # As it is, but for a shorter backlog. The log is imported when the worker is.
    shorter = (
        "import os; from queensquare.server.application import Application as A; load = A.load\n"
        "def shortened(self):\n"
        "    from queensquare.api.http import log; log._MOST_WAITING = 20; return load(self)\n"
        f"A.load = shortened\n{start}"
    )
    port = servers.free_port()
    script = f'exec "$0" "$@" >{pipe} {errors_too}'
    command = ["sh", "-c", script, sys.executable, "-c", shorter, "serve", "--workers=1"]
    with ExitStack() as stack:
        stack.callback(os.close, os.open(pipe, os.O_RDONLY | os.O_NONBLOCK))
        server = stack.enter_context(servers.running([*command, f"--port={port}"], port))
        flood(server, 250)
        assert server.metric("log_lines_dropped_total") > 0
        server.process.send_signal(stop)
        assert server.process.wait(20) == 0


@pytest.mark.parametrize("output", [">&-", ">/dev/full", "| true"])
def test_a_log_that_cannot_be_written(output):
    with servers.service(command=in_shell(f'exec "$0" "$@" {output}')) as server:
        flood(server, 5)
        wait_for(lambda: server.metric("log_lines_dropped_total") >= 5)
        assert "Traceback" not in server.output("stderr")


def test_the_metrics_folder_is_locked_against_cleaners_and_only_scrapes_need_it():
    with servers.service() as server:
        flood(server, 1)
        (folder,) = server.folder.glob("queensquare-*")
        with ExitStack() as stack, pytest.raises(BlockingIOError):
            stack.callback(os.close, handle := os.open(folder, os.O_RDONLY))
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        shutil.rmtree(folder)
        assert requests.get(f"{server.url}/squares/3/puzzle", timeout=20).ok
        # A failed scrape raises an alarm, where an empty one would not.
        assert requests.get(f"{server.url}/metrics", timeout=20).status_code == 500
        os.kill(server.workers()[0], signal.SIGKILL)
        wait_for(lambda: server.output("stderr").count("Booting worker") == 2)
        assert requests.get(f"{server.url}/squares/3/puzzle", timeout=20).ok
        wait_for(lambda: server.metric("queue_wait_seconds_count") == 1)


def status_from_another_address(server, path, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, source_address=("127.0.0.2", 0))
    with closing(connection):
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
@pytest.mark.parametrize("prefix", ["/app", "/app/", "/he"])
def test_a_prefix_works_from_any_address_and_probes_need_none(monkeypatch, prefix):
    monkeypatch.setenv("SCRIPT_NAME", prefix)
    with servers.service() as server:
        paths = f"{prefix.rstrip('/')}/squares/3", "/health", "/metrics", "/other/health"
        assert [status_from_another_address(server, path) for path in paths] == [200, 200, 200, 404]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
@pytest.mark.parametrize(("trusted", "status"), [("127.0.0.2", 200), ("127.0.0.1", 404)])
def test_only_a_trusted_proxy_may_send_the_prefix_as_a_header(monkeypatch, trusted, status):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", trusted)
    with servers.service() as server:
        assert status_from_another_address(server, "/app/health", SCRIPT_NAME="/app") == status


def read_all(sock):
    return b"".join(iter(lambda: sock.recv(1 << 20), b""))


@pytest.mark.parametrize("cut", ["stalled", "killed", "interrupted"])
def test_a_stream_that_is_cut_does_not_look_whole_in_http_1_0(connect, cut):
    with servers.service(idle_seconds=1) as server:
        whole = read_all(connect(server, b"GET /squares/500?format=csv HTTP/1.0\r\n\r\n"))
        assert whole.endswith(b",250000\n")
        sock = connect(server, b"GET /squares/10000?format=csv HTTP/1.0\r\n\r\n")
        assert sock.recv(12) == b"HTTP/1.0 200"
        if cut == "stalled":
            wait_for(lambda: "client left" in server.output())
        else:
            os.killpg(server.process.pid, signal.SIGKILL if cut == "killed" else signal.SIGINT)
        with pytest.raises(ConnectionResetError):
            read_all(sock)


def test_port_and_workers_come_from_the_platform():
    port = servers.free_port()
    environment = os.environ | {"PORT": str(port), "WEB_CONCURRENCY": "3"}
    with servers.running([servers.COMMAND, "serve"], port, env=environment) as server:
        wait_for(lambda: server.output("stderr").count("Booting worker") == 3)


def test_flags_win_over_the_platform(monkeypatch):
    monkeypatch.setenv("PORT", "tcp://elsewhere")
    monkeypatch.setenv("WEB_CONCURRENCY", "many")
    with servers.service() as server:
        assert requests.get(f"{server.url}/health").ok


@pytest.mark.parametrize("name", ["PORT", "WEB_CONCURRENCY"])
def test_a_bad_platform_variable_is_named(name):
    environment = os.environ | {name: "many"}
    result = subprocess.run([servers.COMMAND, "serve"], env=environment, capture_output=True)
    assert result.returncode == 2
    assert f"${name}, must be" in result.stderr.decode()


def test_the_app_needs_nothing_that_windows_lacks():
    script = """
import os, select, sys
import flask, numpy, prometheus_client  # they look at the platform, and not for these names
del os.fork, os.register_at_fork, select.PIPE_BUF, select.poll
sys.modules.update(dict.fromkeys(["fcntl", "grp", "gunicorn", "pwd", "resource"]))
from queensquare.api import create_app
assert create_app().test_client().get("/squares/3/puzzle", buffered=True).json["order"] == 3
"""
    assert b'"status":200' in subprocess.check_output([sys.executable, "-c", script])
