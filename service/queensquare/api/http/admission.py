"""Who may work now, and who waits. A worker shares out three things:

- heavy slots, for computing, so that light requests always find a thread and some CPU;
- transfer slots, for large uploads and downloads, which may be slow but compute little;
- buffer bytes, for the large bodies and answers that are in memory.

A request whose needs are not free waits in one queue. A full queue or a long wait is a 503.
"""

from dataclasses import dataclass, field
from threading import Event, Lock
from time import monotonic
from typing import Protocol
from wsgiref.types import WSGIEnvironment

from queensquare.api.http import metrics
from queensquare.api.http.cost import STREAM_BYTES
from queensquare.api.http.problems import Busy
from queensquare.core.cancellation import Cancelled
from queensquare.settings import Settings

TICKET = "queensquare.ticket"  # where the middleware finds it, to release it after the last byte

# Each request may hold this much outside the budget, so that large ones cannot shut out small ones.
_FREE_BYTES = 2**20
_POLL_SECONDS = 0.1  # between two looks at whether the client is still there


class Connection(Protocol):
    """What our own server's sockets offer. Under another server there is no such help."""

    def set_transferring(self, transferring: bool) -> None:
        """Say whether the thread may wait for the client. If it has to, it leaves the pool."""

    def leave_pool(self) -> None:
        """Take this thread out of those that serve light requests."""

    def client_left(self) -> bool: ...


@dataclass(frozen=True)
class Share:
    heavy_slots: int = 0
    transfer_slots: int = 0
    bytes: int = 0

    @property
    def charged_bytes(self) -> int:
        return max(self.bytes - _FREE_BYTES, 0)


@dataclass(eq=False)
class _Waiter:
    ticket: "Ticket"
    wanted: Share
    granted: Event = field(default_factory=Event)


class Admission:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._lock = Lock()
        self._queue: list[_Waiter] = []
        self._heavy_slots = self._transfer_slots = self._bytes = 0
        # One request at a time may go over the budget. Otherwise several uploads, each half done,
        # could fill it and wait for each other.
        self._overdrawn_by: Ticket | None = None

    def ask(self, ticket: "Ticket", wanted: Share) -> _Waiter | None:
        """Change the ticket's share at once, or else give its place in the queue."""
        with self._lock:
            self._queue.append(waiter := _Waiter(ticket, wanted))
            self._serve_queue()
            if waiter.granted.is_set():
                self._serve_queue()  # it may have given something back
                return None
            if len(self._queue) <= self.settings.queue_length:
                return waiter
        self.withdraw(waiter)
        raise Busy("The queue for heavy work is full. Try again shortly.")

    def withdraw(self, waiter: _Waiter) -> None:
        with self._lock:
            self._queue = [each for each in self._queue if each is not waiter]
            self._serve_queue()

    def _serve_queue(self) -> None:
        """In order of arrival, passing over those who lack a transfer slot or bytes.

        Nobody passes one who lacks only heavy slots, or three would never be free together.
        """
        free_slots = self.settings.heavy_slots - self._heavy_slots
        for waiter in self._queue:
            more_slots = waiter.wanted.heavy_slots - waiter.ticket.share.heavy_slots
            if not self._has_room(waiter):
                continue
            if more_slots > free_slots:
                free_slots = 0
            else:
                free_slots -= max(more_slots, 0)
                self._grant(waiter)
        self._queue = [waiter for waiter in self._queue if not waiter.granted.is_set()]
        metrics.QUEUE_LENGTH.set(len(self._queue))
        metrics.HEAVY_SLOTS.set(self._heavy_slots)
        metrics.TRANSFER_SLOTS.set(self._transfer_slots)
        metrics.BUFFERED_BYTES.set(self._bytes)

    def _totals_with(self, waiter: _Waiter) -> tuple[int, int, int]:
        held, wanted = waiter.ticket.share, waiter.wanted
        return (
            self._heavy_slots + wanted.heavy_slots - held.heavy_slots,
            self._transfer_slots + wanted.transfer_slots - held.transfer_slots,
            self._bytes + wanted.charged_bytes - held.charged_bytes,
        )

    def _has_room(self, waiter: _Waiter) -> bool:
        """For its transfer and its bytes."""
        _, transfer_slots, total = self._totals_with(waiter)
        fits = total <= max(self.settings.buffer_bytes, self._bytes)
        may_overdraw = self._overdrawn_by in (None, waiter.ticket)
        return transfer_slots <= self.settings.transfer_slots and (fits or may_overdraw)

    def _grant(self, waiter: _Waiter) -> None:
        self._heavy_slots, self._transfer_slots, self._bytes = self._totals_with(waiter)
        if self._bytes <= self.settings.buffer_bytes:
            self._overdrawn_by = None
        else:
            self._overdrawn_by = self._overdrawn_by or waiter.ticket
        waiter.ticket.share = waiter.wanted
        waiter.granted.set()


class Ticket:
    """One request's share. A light request never gets one."""

    def __init__(self, admission: Admission, environ: WSGIEnvironment) -> None:
        self.share, self._admission = Share(), admission
        socket = environ.get("gunicorn.socket")
        self._connection: Connection | None = socket if hasattr(socket, "leave_pool") else None
        self._waited = self._next_look = 0.0
        environ[TICKET] = self

    def hold(self, wanted: Share) -> None:
        """Wait until this is the request's share. To hold less never waits."""
        if wanted == self.share:
            return
        waiter = self._admission.ask(self, wanted)
        try:
            if self._connection and (waiter or wanted.heavy_slots or wanted.bytes >= STREAM_BYTES):
                self._connection.leave_pool()
            if waiter:
                self._wait(waiter)
        finally:
            if waiter:
                self._admission.withdraw(waiter)
        if self._connection:
            self._connection.set_transferring(wanted.transfer_slots > 0)

    def _wait(self, waiter: _Waiter) -> None:
        began, longest = monotonic() - self._waited, self._admission.settings.queue_seconds
        while not waiter.granted.wait(_POLL_SECONDS):
            self._waited = monotonic() - began
            if self.client_left():
                raise Cancelled
            if self._waited > longest:
                raise Busy(f"There was no room for this work in {longest} s. Try again shortly.")
        self._waited = monotonic() - began

    def client_left(self) -> bool:
        if self._connection is None or monotonic() < self._next_look:
            return False
        self._next_look = monotonic() + _POLL_SECONDS
        return self._connection.client_left()

    def release(self) -> None:
        self._admission.ask(self, Share())
        metrics.QUEUE_WAIT.observe(self._waited)
