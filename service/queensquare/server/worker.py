"""gunicorn's threaded worker, made safe against bad clients. Only this module knows its internals.

The stock worker
- gives a thread to half a request and has no socket timeouts, so a few idle clients hold them all;
- waits on its main loop for a closing client, which stalls every other;
- stops accepting when idle connections fill it, and waits for them when told to stop;
- keeps listening while it stops, so that new clients hang;
- dies when it has no file left for a connection;
- writes its own errors as HTML.
"""

import errno
import os
import re
import selectors
import socket
from bisect import insort
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from math import inf
from time import monotonic, sleep
from typing import Any

from gunicorn.http import errors
from gunicorn.http.body import LengthReader
from gunicorn.workers.gthread import ThreadWorker

from queensquare.api.http import log
from queensquare.api.http.sizes import SMALL_BODY_BYTES
from queensquare.server import parse_errors
from queensquare.server.memory import release_free_memory
from queensquare.server.pacing import SLOWEST_RATE, PacedSocket
from queensquare.server.parse_errors import LARGEST_HEAD
from queensquare.server.threads import ThreadPool
from queensquare.server.uploads import DirectBody

_PREFIX = os.environ.get("SCRIPT_NAME", "").rstrip("/")
_LINGER_SECONDS = 5
_QUIET_SECONDS = 2  # after heavy work, before its memory is given back; more may be coming
_BODY_HEADERS = re.compile(
    rb"\n(?:content-length:[ \t]*(\d{1,20})|transfer-encoding:|expect:)", re.IGNORECASE
)


class Worker(ThreadWorker):  # type: ignore[misc]
    pending_conns: deque[Any]
    _release_memory_at = inf

    def get_thread_pool(self) -> ThreadPool:
        """For light work. With those that compute in the heavy slots, that makes `threads`."""
        return ThreadPool(self.app.settings.threads - self.app.settings.heavy_slots)

    def enqueue_req(self, conn: Any) -> None:
        """Gather the headers, and a small body, on the main loop before taking a thread."""
        if not conn.initialized:
            conn.sock, conn.due = PacedSocket.replacing(conn.sock, self.tpool.leave), None
            conn.init()
        settings, data = self.app.settings, conn.parser.unreader.take_buffered()
        more = conn.sock.recv_now(LARGEST_HEAD) if len(data) < 2 * LARGEST_HEAD else None
        conn.parser.unreader.unread(data := data + (more or b""))

        conn.sock.wants_no_body = data.startswith(b"HEAD ")
        head = data.find(b"\r\n\r\n", 0, LARGEST_HEAD)
        if head < 0 and len(data) >= LARGEST_HEAD:
            in_url = b"\n" not in data[: self.cfg.limit_request_line + 2]
            error = errors.LimitRequestLine(0, 0) if in_url else errors.LimitRequestHeaders("")
            conn.sock.begin(0, 0)
            self.handle_error(None, conn.sock, conn.client, error)
            return self._linger(conn)
        body = _small_body_length(data[:head]) if head >= 0 else 0
        arrived = len(data) >= head + 4 + (body or 0) if head >= 0 else b"\n\n" in data
        if not arrived and more != b"":
            conn.due = conn.due or monotonic() + settings.idle_seconds
            return self._park(conn, self.enqueue_req)
        conn.due, conn.slow_body = None, body is None
        conn.sock.begin(settings.idle_seconds, settings.transfer_seconds)
        super().enqueue_req(conn)
        return None

    def handle_request(self, req: Any, conn: Any) -> Any:
        if _PREFIX:
            # gunicorn would refuse a path outside the prefix, such as a health probe's.
            inside = f"{req.path}/".startswith(f"{_PREFIX}/")
            req.headers.insert(0, ("SCRIPT_NAME", _PREFIX if inside else ""))
        if conn.slow_body:
            req.force_close()  # or a refused body would be drained, by a thread with no permit
            if isinstance(reader := req.body.reader, LengthReader):
                req.body = DirectBody(conn.sock, req.unreader.take_buffered(), reader.length)
        keep_alive = super().handle_request(req, conn)
        conn.sock.reset_on_close(False)  # the answer is whole
        return keep_alive

    def finish_request(self, conn: Any, fs: Future[bool]) -> None:
        """Send the rest of a small answer from the main loop; then keep alive, or close."""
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
        try:
            super().accept(listener)
            full = self.nr_conns >= self.worker_connections
        except OSError as error:
            if error.errno not in (errno.EMFILE, errno.ENFILE):
                raise
            full = True
            sleep(0.01)  # the client is still there, and the loop would spin
        os.sched_yield()  # or the first worker to wake takes a whole burst of connections
        idle = max(self.pending_conns, self.keepalived_conns, key=len)
        if idle and full:
            idle[0].timeout = 0

    def set_accept_enabled(self, enabled: bool) -> None:
        """On stopping, serve those who have connected already, and have the rest refused at once,
        so that a proxy takes them to another replica."""
        super().set_accept_enabled(enabled)
        if not enabled and not (self.alive and self.is_parent_alive()):
            for listener in self.sockets:
                for _ in range(self.worker_connections - self.nr_conns):
                    before = self.nr_conns
                    self.accept(listener)
                    if self.nr_conns == before:
                        break
                listener.close()

    def notify(self) -> None:
        """gunicorn's heartbeat, on every turn of the main loop and at least once a second."""
        super().notify()
        if monotonic() > self._release_memory_at:
            self._release_memory_at = inf
            release_free_memory()

    def murder_pending(self) -> None:
        if not self.alive:  # after SIGTERM, wait for running answers but not for idle clients
            for conn in self.pending_conns:
                if not conn.sock.unsent:
                    conn.timeout = conn.due = min(conn.timeout, monotonic() + 2)
            self.pending_conns = deque(sorted(self.pending_conns, key=lambda each: each.timeout))
        super().murder_pending()

    def handle_quit(self, sig: int, frame: Any) -> None:
        """On Ctrl-C, exit at once. A normal exit would wait for every thread's answer."""
        log.flush(0.2)
        os._exit(0)

    def _linger(self, conn: Any) -> None:
        """Keep reading for a while. Closing with bytes unread would lose the answer in a reset."""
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
        with suppress(OSError):
            head, body = parse_errors.answer(exc, addr, self.cfg, self.app.settings)
            client.sendall(head if client.wants_no_body else head + body)


def _small_body_length(head: bytes) -> int | None:
    """The length of the body, or None if the app must read it as it comes."""
    lengths = _BODY_HEADERS.findall(head)
    if not all(lengths) or (length := max(map(int, lengths), default=0)) > SMALL_BODY_BYTES:
        return None
    return length
