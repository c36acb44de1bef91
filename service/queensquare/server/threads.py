"""A thread pool that heavy requests leave, so that light ones never wait behind them."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from queue import SimpleQueue
from threading import Thread, current_thread
from typing import Any


class ThreadPool(Executor):
    """Outside it there is at most a thread for each slot, transfer and place in the queue."""

    def __init__(self, size: int) -> None:
        self._jobs: SimpleQueue[tuple[Future[Any], Callable[..., Any], Any]] = SimpleQueue()
        self._members: set[Thread] = set()
        for _ in range(size):
            self._add_thread()

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self._jobs.put((future, function, arguments))
        return future

    def leave(self) -> None:
        """Start a thread to replace the calling one, which ends with its request."""
        if current_thread() in self._members:
            self._add_thread()
            self._members.remove(current_thread())

    def _add_thread(self) -> None:
        thread = Thread(target=self._work, daemon=True)
        self._members.add(thread)
        thread.start()

    def _work(self) -> None:
        thread = current_thread()
        while thread in self._members:
            future, function, arguments = self._jobs.get()
            try:
                future.set_result(function(*arguments))
            except BaseException as error:
                future.set_exception(error)
