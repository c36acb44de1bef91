import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from queensquare.server.cpus import usable_cpus
from queensquare.settings import Settings
from tests import limits, servers
from tests.servers import wait_for


def test_a_bad_setting_stops_the_start_with_one_line():
    environment = os.environ | {"QUEENSQUARE_MAX_SIDE": "0"}
    result = subprocess.run([servers.COMMAND, "serve"], env=environment, capture_output=True)
    assert result.returncode == 1
    assert result.stderr == b"queensquare: QUEENSQUARE_MAX_SIDE must be at least 1.\n"


def test_the_package_runs_as_a_module():
    with servers.service(command=[sys.executable, "-m", "queensquare", "serve"]) as server:
        assert requests.get(f"{server.url}/health").json()["status"] == "ok"


def test_logs_and_metrics_count_every_request_of_every_worker():
    with servers.service(workers=3) as server, ThreadPoolExecutor(8) as pool:
        list(pool.map(requests.get, (f"{server.url}/wythoff/{k}/5" for k in range(200))))
        wait_for(lambda: server.output().count("\n") == 200)
        paths = {json.loads(line)["path"] for line in server.output().splitlines()}
        assert paths == {f"/wythoff/{k}/5" for k in range(200)}
        series = 'queensquare_requests_total{method="GET",route="/wythoff/{a}/{b}",status="200"}'
        assert f"{series} 200.0\n" in requests.get(f"{server.url}/metrics").text


def test_sigterm_lets_a_running_answer_finish():
    with (
        servers.service() as server,
        requests.get(f"{server.url}/squares/2001", stream=True) as one,
    ):
        server.process.terminate()
        wait_for(lambda: "Handling signal: term" in server.output("stderr"))
        assert len(one.json()["square"]) == 2001
        one.close()
        assert server.process.wait(40) == 0
        assert json.loads(server.output())["status"] == 200
        assert not list(server.folder.glob("queensquare-*"))


def test_a_search_leaves_light_routes_answering():
    with servers.service() as server, ThreadPoolExecutor() as pool:
        url = f"{server.url}/squares/complete?require=pandiagonal&timeout=3"
        search = pool.submit(requests.post, url, limits.ENDLESS)
        wait_for(lambda: server.metric("heavy_slots_in_use") == 1)
        assert all(requests.get(server.url + path).ok for path in ("/health", "/wythoff/3/9"))
        assert not search.done()
        assert search.result().json()["status"] == "unknown"


def test_other_routes_never_load_the_constraint_solver():
    script = "import sys, queensquare.api; sys.exit('ortools' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.fixture(scope="module")
def capped():
    """A worker that may use 1.5 GiB: enough for itself and the one slot that is in use."""
    cap = ["sh", "-c", f'ulimit -d {1536 * 1024}; exec "$0" "$@"']
    with servers.service(command=[*cap, servers.COMMAND, "serve"]) as server:
        yield server


@pytest.mark.parametrize("name", limits.NAMES)
def test_each_default_limit_from_both_sides(capped, name):
    limit = getattr(Settings(), name)
    for size in (limit, limit + 1):
        path, body = limits.REQUESTS[name](size)
        method = "GET" if body is None else "POST"
        with requests.request(method, capped.url + path, data=body, stream=True) as response:
            if size == limit:
                assert response.status_code == 200
                assert sum(map(len, response.iter_content(1 << 20)))
            else:
                assert (response.json()["limit_name"], response.json()["limit"]) == (name, limit)


@pytest.mark.parametrize(
    ("files", "cpus"),
    [
        ({}, 6),
        ({"cpu.max": "max 100000"}, 6),
        ({"cpu.max": "150000 100000"}, 2),
        ({"cpu.max": "900000 100000"}, 6),
        ({"a/cpu.max": "300000 100000", "a/b/cpu.max": "max 100000"}, 3),
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 6),
        ({"cpu/x/y/cpu.cfs_quota_us": "2", "cpu/x/y/cpu.cfs_period_us": "1"}, 2),
        ({"cpu,cpuacct/x/cpu.cfs_quota_us": "3", "cpu,cpuacct/x/cpu.cfs_period_us": "1"}, 3),
        ({"cpu/other/cpu.cfs_quota_us": "3", "cpu/other/cpu.cfs_period_us": "1"}, 6),
    ],
)
def test_workers_follow_affinity_and_quota(tmp_path, monkeypatch, files, cpus):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(6), raising=False)
    tree = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (
        tree | {"proc/self/cgroup": "3:cpuset:/other\n2:cpu,cpuacct:/x/y\n0::/a/b"}
    ).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert usable_cpus(tmp_path) == cpus
