"""A socket that gives up on a client who stops, trickles or takes too long in all."""

import errno
import select
import socket
import struct
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

SLOWEST_RATE = 4096  # bytes a second
_STOPPED_SENDING = getattr(select, "POLLRDHUP", select.POLLHUP)  # only Linux has the first
_STATUS_OK = b"HTTP/1.1 200", b"HTTP/1.0 200"


class PacedSocket(socket.socket):
    """A client may keep us waiting for some seconds. Each byte that moves gives it a little more.

    Only a request with a large upload or answer may wait. For the others, what cannot be sent at
    once stays in `unsent`, and the main loop sends it. Underneath the socket never blocks, so that
    a transfer which need not wait costs one system call.
    """

    unsent: deque[memoryview]
    transferring = left_pool = False
    wants_no_body = False  # the request began with HEAD, even if the rest cannot be parsed
    _leave_pool: Callable[[], None]
    _most = _allowance = _deadline = 0.0
    _sent_early = 0
    _holds_headers = False
    _gone = _resets = False

    @classmethod
    def replacing(cls, plain: socket.socket, leave_pool: Callable[[], None]) -> "PacedSocket":
        plain.setblocking(False)
        paced = cls(plain.family, plain.type, plain.proto, plain.detach())
        paced.unsent, paced._leave_pool = deque(), leave_pool
        return paced

    def begin(self, idle_seconds: float, total_seconds: float) -> None:
        """Start the clocks for one request and its answer."""
        self._most = self._allowance = idle_seconds
        self._deadline = monotonic() + total_seconds
        self.transferring = self.left_pool = False

    def leave_pool(self) -> None:
        if not self.left_pool:
            self._leave_pool()
            self.left_pool = True

    def set_transferring(self, transferring: bool) -> None:
        self.transferring = transferring
        self.reset_on_close(transferring)

    def reset_on_close(self, resets: bool) -> None:
        """Choose whether closing resets the connection, as it must during a large answer.

        To an HTTP/1.0 client a plain close ends a stream, and half a CSV file would look whole. The
        kernel sends the reset even if the worker is killed.
        """
        if resets != self._resets:
            self._resets = resets
            with suppress(OSError):  # some systems refuse once the client has gone
                self.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", resets, 0))

    def shutdown(self, how: int) -> None:
        if self._resets:
            self.close()
        super().shutdown(how)

    def client_left(self) -> bool:
        """Whether the client has closed the connection. Ask only before the answer has begun.

        A client that has closed looks just like one that has only finished sending, as netcat
        does. So it is sent the H that every answer starts with, and a closed one resets.
        """
        try:
            if not self._sent_early and self._poll(_STOPPED_SENDING, 0):
                self._sent_early = self.send(b"H")
            self._gone |= bool(self.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR))
        except BlockingIOError:
            pass
        except OSError:
            self._gone = True
        return self._gone

    def setblocking(self, flag: bool) -> None:
        pass

    def settimeout(self, value: float | None) -> None:
        pass

    def recv_now(self, size: int) -> bytes | None:
        """What has arrived: None if nothing yet, and no bytes if the client has gone."""
        try:
            return super().recv(size)
        except BlockingIOError:
            return None
        except OSError:
            return b""

    def recv(self, size: int, flags: int = 0) -> bytes:
        while (data := self.recv_now(size)) is None:
            if not self.transferring:
                raise ConnectionResetError(errno.ECONNRESET, "The request is incomplete")
            self._wait(select.POLLIN)
        self._allowance += len(data) / SLOWEST_RATE
        return data

    def sendall(self, data: Any, flags: int = 0) -> None:
        piece, self._sent_early = memoryview(data)[self._sent_early :], 0
        if self._holds_headers:
            piece = memoryview(b"".join((self.unsent.pop(), piece)))
        self.unsent.append(piece)
        # A small answer goes in one write. If the worker died after only its headers, a proxy
        # could not ask another.
        if not (self._holds_headers or self.transferring) and data[:12] in _STATUS_OK:
            self._holds_headers = True
            return
        self._allowance += self.send_now() / SLOWEST_RATE
        # More than headers and a body would be a stream, which must never pile up in memory.
        while len(self.unsent) > (0 if self.transferring else 2):
            self._wait(select.POLLOUT)
            self._allowance += self.send_now() / SLOWEST_RATE

    def send_now(self) -> int:
        """Send as much of `unsent` as there is room for, and say how much that was."""
        total, self._holds_headers = 0, False
        try:
            while self.unsent:
                total += (sent := self.send(self.unsent[0]))
                if rest := self.unsent.popleft()[sent:]:
                    self.unsent.appendleft(rest)
        except BlockingIOError:
            pass
        except OSError:
            self.unsent.clear()
            raise
        return total

    def _wait(self, event: int) -> None:
        self.leave_pool()
        began = monotonic()
        self._allowance = min(self._allowance, self._most, self._deadline - began)
        if self._allowance <= 0:
            if event == select.POLLOUT:  # reset on close, or the kernel keeps the unsent bytes
                self.reset_on_close(True)
                self.unsent.clear()
            # gunicorn takes this error for an everyday event, and logs no traceback.
            raise ConnectionResetError(errno.ECONNRESET, "The client is too slow")
        # In short turns, since a slow reader frees room long before the kernel says so.
        self._poll(event, min(self._allowance, 1))
        self._allowance -= monotonic() - began

    def _poll(self, event: int, seconds: float) -> bool:
        poller = select.poll()
        poller.register(self, event)
        return bool(poller.poll(1000 * seconds))
