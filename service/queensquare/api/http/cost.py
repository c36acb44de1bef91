"""What a request will take, estimated before the work so that it can wait its turn."""

from dataclasses import dataclass

# Up to these sizes the server moves a body or an answer without a thread, however slow the client.
LIGHT_BODY_BYTES = 16 * 1024
LIGHT_ANSWER_BYTES = 64 * 1024
# The most that one request takes, so that by default one slot is left for others.
MOST_SLOTS = 3
# What a stream holds at one time, however long it is.
STREAM_BYTES = 2**20


@dataclass(frozen=True, slots=True)
class Cost:
    """Estimates should err on the high side. A large body is counted apart, for every route."""

    heavy: bool = False  # it computes for more than about 10 ms, so it needs a heavy slot
    answer_bytes: int = 0  # the memory that the answer holds until its last byte is sent
    slots: int = 1  # if it is heavy; more for work that needs much memory, or most of the CPU

    @property
    def large_answer(self) -> bool:
        return self.answer_bytes > LIGHT_ANSWER_BYTES


def light(*_: object) -> Cost:
    """For a route that is always quick, with a small answer."""
    return Cost()


def heavy(*_: object) -> Cost:
    """For a route that may always be slow, with a small answer."""
    return Cost(heavy=True)
