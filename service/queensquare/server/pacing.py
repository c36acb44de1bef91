"""A socket that gives up on a client who stops, trickles or takes too long in all."""

import errno
import select
import socket
import struct
from time import monotonic
from typing import Any

from queensquare.api.limits import LIGHT_ANSWER_BYTES

SLOWEST_RATE = 4096  # bytes a second
_LIGHT_WITH_HEADERS = LIGHT_ANSWER_BYTES + 4096


class PacedSocket(socket.socket):
    """Waiting spends an allowance of seconds, and each byte that moves earns a little back.

    Underneath it never blocks, so that a transfer which need not wait costs one system call.
    """

    unsent = b""
    _answered = 0
    _most = _allowance = _deadline = 0.0
    _may_wait_to_read = False

    @classmethod
    def replacing(cls, plain: socket.socket) -> "PacedSocket":
        plain.setblocking(False)
        return cls(plain.family, plain.type, plain.proto, plain.detach())

    def begin(self, idle_seconds: float, total_seconds: float, may_wait_to_read: bool) -> None:
        """Start the clocks for one request and its answer."""
        self._most = self._allowance = idle_seconds
        self._deadline = monotonic() + total_seconds
        self._may_wait_to_read, self._answered = may_wait_to_read, 0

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
            if not self._may_wait_to_read:
                raise ConnectionResetError(errno.ECONNRESET, "The request is incomplete")
            self._wait(select.POLLIN)
        self._allowance += len(data) / SLOWEST_RATE
        return data

    def sendall(self, data: Any, flags: int = 0) -> None:
        """Of a light answer, what cannot go at once is left in `unsent` for the caller."""
        self._answered += len(data)
        rest, self.unsent = memoryview(self.unsent + data if self.unsent else data), b""
        while rest:
            try:
                sent = self.send(rest)
            except BlockingIOError:
                if self._answered <= _LIGHT_WITH_HEADERS:
                    self.unsent = bytes(rest)
                    return
                self._wait(select.POLLOUT)
            else:
                rest = rest[sent:]
                self._allowance += sent / SLOWEST_RATE

    def _wait(self, event: int) -> None:
        began = monotonic()
        self._allowance = min(self._allowance, self._most, self._deadline - began)
        if self._allowance <= 0:
            if event == select.POLLOUT:  # reset on close, or the kernel keeps the unsent bytes
                self.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            # gunicorn takes this error for an everyday event, and logs no traceback.
            raise ConnectionResetError(errno.ECONNRESET, "The client is too slow")
        poller = select.poll()
        poller.register(self, event)
        # In short turns, since a slow reader frees room long before the kernel says so.
        poller.poll(1000 * min(self._allowance, 1))
        self._allowance -= monotonic() - began
