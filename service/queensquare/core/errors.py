"""Why a request for a result can be refused."""


class Refusal(ValueError):
    """The message says what to change; `facts` holds the same for a program."""

    def __init__(self, message: str, **facts: object) -> None:
        super().__init__(message)
        self.facts = facts


class NoSuchSquare(Refusal):
    """The order has no normal magic square, or none by the method asked for."""


class Unreadable(Refusal):
    """The bytes are in no form that can be read."""


class NotASquare(Refusal):
    """The cells do not make a square grid of numbers."""


class NotApplicable(Refusal):
    """An operation or an option makes no sense for this input."""


class IllegalMove(Refusal):
    """No move leads from one position of a game to the next."""


class OverLimit(Refusal):
    """The input or the result is larger than allowed."""


def quoted(text: str, width: int = 40) -> str:
    """A user's text, made short and printable for a message.

    >>> quoted("one\\ntwo", width=5)
    "'one\\\\nt…'"
    """
    return repr(text if len(text) <= width else text[:width] + "…")
