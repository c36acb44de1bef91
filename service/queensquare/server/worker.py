"""gunicorn's threaded worker, mended for bad clients. Only this module knows its internals.

As it comes, that worker
- gives a thread to half a request and has no socket timeouts, so a few idle clients hold them all;
- waits on its main loop for a closing client, which stalls every other;
- stops accepting when idle connections fill it, and waits for them when told to stop;
- writes its own errors as HTML.
"""

import os
import re
import selectors
import socket
from bisect import insort
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from math import inf
from time import monotonic
from typing import Any

from gunicorn.http import errors
from gunicorn.workers.gthread import ThreadWorker

from queensquare.api.http import log, middleware, problems
from queensquare.api.http.cost import LIGHT_BODY_BYTES
from queensquare.core.errors import quoted
from queensquare.server.memory import release_free_memory
from queensquare.server.pacing import SLOWEST_RATE, PacedSocket
from queensquare.server.threads import ThreadPool

_LARGEST_HEAD = 32 * 1024
_LINGER_SECONDS = 5
_QUIET_SECONDS = 2  # after heavy work, before its memory is given back; more may be coming
_BODY_HEADERS = re.compile(
    rb"\n(?:content-length:[ \t]*(\d{1,20})|transfer-encoding:|expect:)", re.IGNORECASE
)


class Worker(ThreadWorker):  # type: ignore[misc]
    _release_memory_at = inf

    def get_thread_pool(self) -> ThreadPool:
        """For light work. With those that compute in the heavy slots, that makes `threads`."""
        return ThreadPool(self.app.settings.threads - self.app.settings.heavy_slots)

    def enqueue_req(self, conn: Any) -> None:
        """Gather the headers, and a light body, on the main loop before taking a thread."""
        if not conn.initialized:
            conn.sock, conn.due = PacedSocket.replacing(conn.sock, self.tpool.leave), None
            conn.init()
        settings, data = self.app.settings, conn.parser.unreader.take_buffered()
        more = conn.sock.recv_now(_LARGEST_HEAD) if len(data) < 2 * _LARGEST_HEAD else None
        conn.parser.unreader.unread(data := data + (more or b""))

        head = data.find(b"\r\n\r\n", 0, _LARGEST_HEAD)
        if head < 0 and len(data) >= _LARGEST_HEAD:
            in_url = b"\n" not in data[: self.cfg.limit_request_line + 2]
            error = errors.LimitRequestLine(0, 0) if in_url else errors.LimitRequestHeaders("")
            conn.sock.begin(0, 0)
            self.handle_error(None, conn.sock, conn.client, error)
            return self._linger(conn)
        body = _light_body(data[:head]) if head >= 0 else 0
        arrived = len(data) >= head + 4 + (body or 0) if head >= 0 else b"\n\n" in data
        if not arrived and more != b"":
            conn.due = conn.due or monotonic() + settings.idle_seconds
            return self._park(conn, self.enqueue_req)
        conn.due, conn.heavy_body = None, body is None
        conn.sock.begin(settings.idle_seconds, settings.transfer_seconds)
        super().enqueue_req(conn)
        return None

    def handle_request(self, req: Any, conn: Any) -> Any:
        if conn.heavy_body:
            req.force_close()  # or a refused body would be drained, by a thread with no slot
        return super().handle_request(req, conn)

    def finish_request(self, conn: Any, fs: Future[bool]) -> None:
        """Send the rest of a light answer from the main loop; then keep alive, or close."""
        sent = 0
        with suppress(OSError):  # the next read will find the client gone
            sent = conn.sock.send_now()
        if conn.sock.left_pool:
            self._release_memory_at = monotonic() + _QUIET_SECONDS
        if conn.sock.unsent:
            latest = monotonic() + self.app.settings.idle_seconds
            conn.due = min((conn.due or latest) + sent / SLOWEST_RATE, latest)
            return self._park(conn, partial(self.finish_request, fs=fs), selectors.EVENT_WRITE)
        conn.due = None
        if fs.cancelled() or fs.exception() or fs.result():
            super().finish_request(conn, fs)
        else:
            self._linger(conn)
        return None

    def accept(self, listener: socket.socket) -> None:
        """When full, drop the longest idle connection. gunicorn would stop accepting."""
        super().accept(listener)
        os.sched_yield()  # or the first worker to wake takes a whole burst of connections
        idle = max(self.pending_conns, self.keepalived_conns, key=len)
        if idle and self.nr_conns >= self.worker_connections:
            idle[0].timeout = 0

    def murder_pending(self) -> None:
        """gunicorn calls this at least once a second."""
        if monotonic() > self._release_memory_at:
            self._release_memory_at = inf
            release_free_memory()
        if not self.alive:  # after SIGTERM, wait for running answers but not for idle clients
            for conn in self.pending_conns:
                conn.timeout = conn.due = min(conn.timeout, monotonic() + 2)
        super().murder_pending()

    def handle_quit(self, sig: int, frame: Any) -> None:
        """Ctrl-C. A normal exit would wait for every thread's answer."""
        log.flush()
        os._exit(0)

    def _linger(self, conn: Any) -> None:
        """Read on for a while: closing with bytes unread would reset, and lose the answer."""
        with suppress(OSError):
            conn.sock.shutdown(socket.SHUT_WR)
        conn.due = monotonic() + _LINGER_SECONDS
        self._drain(conn)

    def _drain(self, conn: Any) -> None:
        if conn.sock.recv_now(1 << 18) == b"":
            self.nr_conns -= 1
            conn.close()
        else:
            self._park(conn, self._drain)

    def _park(
        self, conn: Any, then: Callable[[Any], None], event: int = selectors.EVENT_READ
    ) -> None:
        """Wait without a thread, until `conn.due`. gunicorn closes overdue `pending_conns`."""
        conn.timeout = conn.due
        insort(self.pending_conns, conn, key=lambda each: each.timeout)
        self.poller.register(conn.sock, event, partial(self._wake, conn, then))

    def _wake(self, conn: Any, then: Callable[[Any], None], sock: socket.socket) -> None:
        self.poller.unregister(sock)
        self.pending_conns.remove(conn)
        then(conn)

    def handle_error(self, req: Any, client: PacedSocket, addr: Any, exc: Exception) -> None:
        environ = {"REMOTE_ADDR": addr[0] if addr else None}
        middleware.assign_request_id(environ)
        status, body = self._problem(exc, environ["queensquare.request_id"])
        headers = [("Content-Type", problems.MEDIA_TYPE), ("Content-Length", str(len(body)))]
        headers = middleware.with_common_headers(headers, environ, self.app.settings.cors_origins)
        lines = [f"HTTP/1.1 {status} {HTTPStatus(status).phrase}", "Connection: close"]
        lines += [f"{name}: {value}" for name, value in headers]
        with suppress(OSError):
            client.sendall("\r\n".join([*lines, "", ""]).encode() + body)
        middleware.record(environ, middleware.UNMATCHED, status, len(body), 0)

    def _problem(self, error: Exception, request_id: object) -> tuple[int, bytes]:
        if isinstance(error, errors.LimitRequestLine):
            status, name, limit = 414, "request_line_bytes", self.cfg.limit_request_line
            detail = f"The URL is too long: the request line must be at most {limit} bytes."
        elif isinstance(error, errors.LimitRequestHeaders):
            status, name, limit = 431, "header_bytes", _LARGEST_HEAD
            detail = (
                f"Send at most {self.cfg.limit_request_fields} headers, of at most "
                f"{self.cfg.limit_request_field_size} bytes each and {limit} in all."
            )
        elif isinstance(error, errors.ParseException):
            detail = f"The request is not valid HTTP: {quoted(str(error), 100)}."
            return 400, problems.document(400, "bad-request", detail)
        else:
            self.log.exception("Error handling request %s", request_id)
            return 500, problems.document(
                500, "internal-error", problems.OUR_BUG, request_id=request_id
            )
        return status, problems.document(status, "over-limit", detail, limit_name=name, limit=limit)


def _light_body(head: bytes) -> int | None:
    """The length of the body, or None if the app must read it, in a transfer slot, as it comes."""
    lengths = _BODY_HEADERS.findall(head)
    if not all(lengths) or (length := max(map(int, lengths), default=0)) > LIGHT_BODY_BYTES:
        return None
    return length
