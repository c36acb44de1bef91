"""Which requests run now, and which wait.

Light requests run at once. Heavy ones share a few slots, so that light ones always find a thread
and some CPU. Large bodies and answers share a budget of bytes while they are in memory.

A request that must wait joins one queue. Whoever can go on does so, in order of arrival, so nobody
is held up by one in front who is waiting for something else. A full queue or a long wait is a 503.
"""

from collections.abc import Callable
from threading import Event, Lock
from time import monotonic
from typing import Protocol
from wsgiref.types import WSGIEnvironment

from queensquare.api.http import metrics
from queensquare.api.http.problems import Busy
from queensquare.api.http.sizes import LARGE_BODY_BYTES, TRANSFER_BYTES
from queensquare.core.cancellation import Cancelled
from queensquare.settings import Settings

PERMIT = "queensquare.permit"  # where the middleware finds it, to release it after the last byte

_POLL_SECONDS = 0.1  # between two looks at whether the client is still there

Attempt = Callable[[], bool]  # it takes what a request needs if that is free, and says if it did


class Connection(Protocol):
    """What our own server's sockets offer. Under another server there is no such help."""

    def set_transferring(self, transferring: bool) -> None:
        """Say whether the thread may wait for the client to send or to read."""

    def leave_pool(self) -> None:
        """Take this thread out of those that serve light requests."""

    def client_left(self) -> bool:
        """Whether the client has closed the connection."""


class Admission:
    """One worker's slots, budget and queue."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.in_slots: dict[Permit, int] = {}  # with the size of the body that each is reading
        self.bytes_held: dict[Permit, int] = {}
        self.queue: dict[Event, Attempt] = {}
        self._lock = Lock()

    def take_slot(self, permit: "Permit", body_size: int) -> bool:
        """An attempt. Only one large body is read at a time."""
        if len(self.in_slots) >= self.settings.heavy_slots:
            return False
        if min(body_size, max(self.in_slots.values(), default=0)) > LARGE_BODY_BYTES:
            return False
        self.in_slots[permit] = body_size
        return True

    def take_bytes(self, permit: "Permit", size: int) -> bool:
        """An attempt to hold this many bytes in all.

        The largest holder is not counted, and may always grow. Otherwise several uploads, each
        half done, could fill the budget and wait for each other. The smallest transfers may go to
        twice the budget, so that a few large ones cannot shut them out.
        """
        others = [held for each, held in self.bytes_held.items() if each is not permit]
        largest = max(others, default=0)
        grows = self.bytes_held.get(permit, 0) < min(size, largest)
        budget = self.settings.buffer_bytes * (2 if size <= TRANSFER_BYTES else 1)
        if grows and sum(others) + size - max(size, largest) > budget:
            return False
        self.bytes_held[permit] = size
        return True

    def try_now(self, attempt: Attempt) -> bool:
        with self._lock:
            taken = attempt()
            self._serve_queue()
            return taken

    def join_queue(self, attempt: Attempt) -> Event:
        """The event is set when the attempt has succeeded. Raises `Busy` if the queue is full."""
        with self._lock:
            self.queue[granted := Event()] = attempt
            self._serve_queue()
            if len(self.queue) <= self.settings.queue_length:
                return granted
        self.leave_queue(granted)
        raise Busy("The queue for heavy work is full. Try again shortly.")

    def leave_queue(self, granted: Event) -> None:
        with self._lock:
            self.queue.pop(granted, None)
            self._serve_queue()

    def give_back(self, permit: "Permit", keep_bytes: bool = False) -> None:
        with self._lock:
            self.in_slots.pop(permit, None)
            if not keep_bytes:
                self.bytes_held.pop(permit, None)
            self._serve_queue()

    def _serve_queue(self) -> None:
        for granted, attempt in list(self.queue.items()):
            if attempt():
                del self.queue[granted]
                granted.set()
        metrics.QUEUE_LENGTH.set(len(self.queue))
        metrics.HEAVY_SLOTS.set(len(self.in_slots))
        metrics.TRANSFERS.set(len(self.bytes_held))
        metrics.BUFFERED_BYTES.set(sum(self.bytes_held.values()))


class Permit:
    """What one request holds. Its methods raise `Busy`, or `Cancelled` if the client leaves."""

    def __init__(self, admission: Admission, environ: WSGIEnvironment) -> None:
        self._admission = admission
        self._waited = self._next_look = 0.0
        socket = environ.get("gunicorn.socket")
        self._connection: Connection | None = socket if hasattr(socket, "leave_pool") else None
        if self._connection:
            self._connection.leave_pool()

    @classmethod
    def of(cls, admission: Admission, environ: WSGIEnvironment) -> "Permit":
        """The request's permit, which is made when it is first needed."""
        if PERMIT not in environ:
            environ[PERMIT] = cls(admission, environ)
        permit: Permit = environ[PERMIT]
        return permit

    def begin_transfer(self, size: int = 0) -> None:
        """Hold `size` bytes for an upload or an answer that may be slow, in place of any held.

        This never waits: an answer is in memory already, and only a refusal frees it.
        """
        size = max(size, TRANSFER_BYTES)
        if not self._admission.try_now(lambda: self._admission.take_bytes(self, size)):
            raise Busy("Too many large uploads and downloads are under way. Try again shortly.")
        self._admission.give_back(self, keep_bytes=True)
        self._set_transferring(True)

    def wait_for_bytes(self, size: int) -> None:
        """Wait until an upload may grow to this size."""
        if size > TRANSFER_BYTES:
            self._wait(lambda: self._admission.take_bytes(self, size))

    def wait_for_slot(self, body_size: int = 0) -> None:
        self._set_transferring(False)
        self._wait(lambda: self._admission.take_slot(self, body_size))

    def give_back(self) -> None:
        """Hold nothing. A small answer needs no permit to be sent."""
        self._admission.give_back(self)
        self._set_transferring(False)

    def close(self) -> None:
        """The request is over."""
        self._admission.give_back(self)
        metrics.QUEUE_WAIT.observe(self._waited)

    def client_left(self) -> bool:
        if self._connection is None or monotonic() < self._next_look:
            return False
        self._next_look = monotonic() + _POLL_SECONDS
        return self._connection.client_left()

    def _wait(self, attempt: Attempt) -> None:
        began, longest = monotonic() - self._waited, self._admission.settings.queue_seconds
        granted = self._admission.join_queue(attempt)
        try:
            while not granted.wait(_POLL_SECONDS):
                if self.client_left():
                    raise Cancelled
                if monotonic() - began > longest:
                    raise Busy(
                        f"There was no room for this work in {longest} s. Try again shortly."
                    )
        finally:
            self._waited = monotonic() - began
            self._admission.leave_queue(granted)

    def _set_transferring(self, transferring: bool) -> None:
        if self._connection:
            self._connection.set_transferring(transferring)
