"""Real servers on loopback, for the tests and the benchmarks."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import requests

TOP = Path(__file__).parents[1]
COMMAND = str(Path(sys.executable).with_name("queensquare"))


@dataclass
class Server:
    port: int
    process: subprocess.Popen
    folder: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def output(self, name="stdout"):
        return (self.folder / name).read_text()

    def metric(self, name):
        text = requests.get(f"{self.url}/metrics", timeout=20).text
        return sum(map(float, re.findall(rf"^queensquare_{name} (.*)", text, re.MULTILINE)))

    def workers(self):
        pid = self.process.pid
        return [
            int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        ]

    def is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.terminate()
        return self.process.wait(70)

    def kill(self):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(command, port, folder=None, **options):
    """A process in a group of its own, from when it listens until the block ends."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(folder or scratch)
        # A killed server cannot clean up, so its temporary files go where ours do.
        environment = options.pop("env", os.environ) | {"TMPDIR": scratch}
        with open(folder / "stdout", "ab") as stdout, open(folder / "stderr", "ab") as stderr:
            process = subprocess.Popen(
                command, stdout=stdout, stderr=stderr, env=environment, process_group=0, **options
            )
        server = Server(port, process, folder)

        def listening():
            assert process.poll() is None, server.output("stderr")
            return server.is_listening()

        try:
            wait_for(listening)
            yield server
        finally:
            server.kill()


@contextmanager
def service(workers=1, command=(COMMAND, "serve"), port=None, **settings):
    port = port or free_port()
    variables = {f"QUEENSQUARE_{name.upper()}": str(value) for name, value in settings.items()}
    arguments = [*command, "--port", str(port), "--workers", str(workers)]
    with running(arguments, port, env=os.environ | variables) as server:
        wait_for(lambda: server.output("stderr").count("Booting worker") == workers)
        yield server


@contextmanager
def nginx(program, write_configuration):
    port = free_port()
    with tempfile.TemporaryDirectory() as name:
        write_configuration(Path(name), port)
        command = [program, "-e", "stderr", "-p", name, "-c", f"{name}/nginx.conf"]
        as_root = ["-g", "user root;"] if os.geteuid() == 0 else []
        with running(command + as_root, port, name) as server:
            yield server


def proxy(program, replicas, rate=None, timeout=None):
    """deploy/nginx.conf as it is, and its site with loopback ports in place of Docker's names."""

    def write(folder, port):
        shutil.copy(TOP / "deploy/nginx.conf", folder)
        (folder / "listen.conf").write_text(f"listen 127.0.0.1:{port};")
        site = re.sub("resolver .*", "", (TOP / "deploy/site.conf").read_text())
        site = re.sub(
            "server app:8000 resolve(.*)",
            lambda line: "".join(f"server 127.0.0.1:{each.port}{line[1]}" for each in replicas),
            site,
        )
        site = re.sub(r"\d+(?=r/s)", str(rate), site) if rate else site
        site = re.sub(r"(?<=proxy_read_timeout )\d+", str(timeout), site) if timeout else site
        (folder / "site.conf").write_text(site)

    return nginx(program, write)
