"""The service's messages, for someone who sent no request."""

import re

_REWORDED = {
    r" If curl -d stripped .*? --data-binary\.": "",
    r" Send several to /squares/verify/batch\.": "",
    r" Send a puzzle with blanks to /squares/complete\.": " A puzzle with blanks is for complete.",
    r"\b([Tt]he|one|large) body\b": r"\1 input",
    r"\b([Tt]his) route\b": r"\1 command",
}


def without_http(message: str) -> str:
    """
    >>> without_http("The body is empty.")
    'The input is empty.'
    """
    for pattern, plain in _REWORDED.items():
        message = re.sub(pattern, plain, message)
    return message
