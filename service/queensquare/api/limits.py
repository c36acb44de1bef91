"""The running app's settings, and the slots that keep heavy work from starving light work."""

from threading import BoundedSemaphore
from wsgiref.types import WSGIEnvironment

from flask import current_app, request

from queensquare.api import watching
from queensquare.api.problems import Busy
from queensquare.settings import Settings

# Up to these sizes the server moves a body or an answer without a thread, however slow the client.
LIGHT_BODY_BYTES = 16 * 1024
LIGHT_ANSWER_BYTES = 64 * 1024


def settings() -> Settings:
    current: Settings = current_app.extensions["queensquare"]
    return current


class Slot:
    """One request's claim on a worker's slots. Taking or giving it back twice does no harm."""

    def __init__(self, slots: BoundedSemaphore, environ: WSGIEnvironment) -> None:
        self._slots, self._held = slots, False
        environ["queensquare.slot"] = self

    def take(self) -> None:
        if not self._held:
            # Waiting for a slot would hold a thread, which is what slots are there to prevent.
            if not self._slots.acquire(blocking=False):
                raise Busy("Every slot for heavy work is taken. Try again shortly.")
            self._held = True
            watching.SLOTS_IN_USE.inc()

    def give_back(self) -> None:
        if self._held:
            self._held = False
            self._slots.release()
            watching.SLOTS_IN_USE.dec()


def heavy(condition: bool = True) -> None:
    """Hold a slot until this request ends, or refuse it with a 503."""
    if condition:
        request.environ["queensquare.slot"].take()
