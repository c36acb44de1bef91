"""The ways in which a call can be refused."""


class Refusal(ValueError):
    """A call that cannot be answered as it stands.

    The message tells a person what to change, and `facts` holds the details for a program.
    """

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
