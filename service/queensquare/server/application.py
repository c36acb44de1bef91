"""gunicorn's settings, each with its reason."""

import fcntl
import logging
import os
import resource
import select
import shutil
import sys
import tempfile
from typing import Any

from gunicorn.app.base import BaseApplication

from queensquare.server.memory import tune_memory
from queensquare.settings import Settings

LONGEST_REQUEST_LINE = 8190  # gunicorn's most, and room for two piles of 4,000 digits
_MOST_CONNECTIONS = 1000
_OTHER_FILES = 64  # a worker's own: pipes, metrics, and modules that it imports late


def _connections() -> int:
    """As many as there are files for, after raising the limit on those if that is allowed."""
    wanted = _MOST_CONNECTIONS + _OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard))
    return max(files - _OTHER_FILES, files // 2)


def _stderr_has_room(_record: logging.LogRecord) -> bool:
    """A filter that drops gunicorn's messages when a full pipe would make it hang."""
    return sys.stderr is not None and bool(select.select([], [sys.stderr], [], 0)[1])


def options(host: str, port: int, workers: int, settings: Settings) -> dict[str, object]:
    return {
        "bind": f"[{host}]:{port}" if ":" in host else f"{host}:{port}",
        "workers": workers,
        # Threads, because the sync worker is killed in the middle of a long stream.
        "worker_class": "queensquare.server.worker.Worker",
        "threads": settings.threads,
        "worker_connections": _connections(),
        "limit_request_line": LONGEST_REQUEST_LINE,
        "keepalive": settings.idle_seconds,
        # After SIGTERM, whatever is queued or searching still has time to finish.
        "graceful_timeout": settings.longest_wait,
        # Only a stuck worker should be killed, not one whose threads share a busy CPU.
        "timeout": 120,
        # The workers share the libraries' memory, and a fault in the app stops the start.
        "preload_app": True,
        # It would be made in the home directory, which may be read-only.
        "control_socket_disable": True,
        "proc_name": "queensquare",
    }


class Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, configuration: dict[str, object], settings: Settings) -> None:
        self.configuration, self.settings = configuration, settings
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.configuration.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        from queensquare.api import create_app  # only now is the metrics folder known

        return create_app(self.settings)


def serve(host: str, port: int, workers: int, settings: Settings) -> None:
    """Run gunicorn until it is told to stop."""
    # prometheus-client reads this when it is imported, and needs the folder to start empty.
    folder = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="queensquare-")
    # systemd's cleaner of old temporary files leaves a locked folder alone.
    fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH)
    from prometheus_client.multiprocess import mark_process_dead

    from queensquare.api.http import metrics

    def open_metrics(_arbiter: Any, _worker: Any) -> None:
        os.makedirs(folder, 0o700, exist_ok=True)  # in case something else has removed it
        metrics.open_files()

    def forget(_arbiter: Any, worker: Any) -> None:
        mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]

    logging.getLogger("gunicorn.error").addFilter(_stderr_has_room)
    tune_memory()
    master = os.getpid()
    try:
        hooks = {"post_fork": open_metrics, "child_exit": forget}
        configuration = options(host, port, workers, settings) | hooks
        Application(configuration, settings).run()
    finally:
        if os.getpid() == master:  # workers leave through here too
            shutil.rmtree(folder, ignore_errors=True)
