"""The standard streams. Results go to the output, and all else to standard error."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from errno import EBADF
from io import TextIOWrapper
from threading import Event, Thread
from time import monotonic
from unicodedata import combining, east_asian_width

import click

_QUIET_SECONDS = 0.5  # shorter work shows no progress
_REDRAW_SECONDS = 0.1
# Controls, line ends and changes of direction. A name could use them to redraw the screen.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def set_up(ctx: click.Context) -> None:
    """Choose the output's encoding and colour. Raises `OSError` if it is closed."""
    if sys.stdout is None:
        raise OSError(EBADF, "It is closed", "Standard output")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # a pipe on Windows is not
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        ctx.color = False


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        with suppress(OSError):  # or Python would try again as it exits, and complain
            sys.stdout.close()
        error.filename = "Standard output"
        raise


@_writing()
def write(chunks: Iterable[bytes]) -> None:
    for chunk in chunks:
        rest = memoryview(chunk)
        while rest:  # with PYTHONUNBUFFERED, a write may take only a part
            rest = rest[sys.stdout.buffer.write(rest) :]


@_writing()
def show(lines: Iterable[str]) -> None:
    """Print lines for a person. Their colours are dropped unless the output is a terminal."""
    for line in lines:
        click.echo(line)


def tell(message: str) -> None:
    """Say something on standard error. If that is closed or full, the work goes on."""
    with suppress(OSError):
        click.echo(message, err=True)


def notes(texts: Iterable[str]) -> None:
    for text in texts:
        tell(click.style(f"Note: {printable(text)}", dim=True))


def caption(text: str) -> None:
    """Describe a square to someone who is looking at it. A pipe or a file gets only the square."""
    if sys.stdout.isatty():
        tell(click.style(text, dim=True))


def input_is_typed() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def read_input(most_bytes: int) -> bytes:
    if sys.stdin is None:
        raise OSError(EBADF, "It is closed", "Standard input")
    if input_is_typed():
        end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        tell(click.style(f"Type or paste the square, and then press {end}.", dim=True))
    return sys.stdin.buffer.read(most_bytes)


@contextmanager
def progress(doing: Callable[[], str]) -> Iterator[None]:
    """If the block takes long, keep a line on the terminal that says what it is doing."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield
        return
    began, finished = monotonic(), Event()

    def draw() -> None:
        line = ""
        while not finished.wait(_REDRAW_SECONDS if line else _QUIET_SECONDS):
            line = f"{doing()}, {monotonic() - began:.0f} s"
            click.echo(f"\r{line}", nl=False, err=True)
        if line:
            click.echo(f"\r{' ' * len(line)}\r", nl=False, err=True)

    (thread := Thread(target=draw, daemon=True)).start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def printable(text: str) -> str:
    """A user's text, with nothing in it that a terminal would obey."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def width(text: str) -> int:
    """The columns that the text takes on a terminal.

    >>> width("Zoë"), width("李明")
    (3, 4)
    """
    return sum(0 if combining(each) else 1 + (east_asian_width(each) in "WF") for each in text)
