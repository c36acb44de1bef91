"""Calling a route with no server: its own query, view and writers, and no request, queue or log."""

import errno
import os
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import click
from flask import Flask

from queensquare.api import create_app
from queensquare.api.http import problems
from queensquare.api.http.body import Body
from queensquare.api.http.route import Route
from queensquare.api.http.state import State, settings, state
from queensquare.command import options, terminal
from queensquare.core.errors import Refusal
from queensquare.formats.reading import File
from queensquare.library.wording import without_http
from queensquare.settings import BadSetting, Settings, from_environment

WRONG, REFUSED = 1, 2  # exit codes
_PIPE_CLOSED = 141  # as a shell reports for any other program
STANDARD_INPUT = "-"


@dataclass(frozen=True)
class Call:
    """One use of a subcommand."""

    route: Route
    query: Any
    for_person: bool  # neither --json nor --format was given

    def answer(self, *paths: str) -> Any:
        """The view's result. A route that reads a body needs one path."""
        bodies = [self.read(path) for path in paths]
        with terminal.progress(lambda: "Working"):
            return self.route.view(self.query, *bodies)

    def read(self, path: str) -> Body:
        assert self.route.reads
        limit = self.route.reads(settings())
        if path == STANDARD_INPUT:
            name, data = None, terminal.read_input(limit + 1)
        elif os.path.isdir(path):
            files = click.format_filename(os.path.join(path, "*"))
            raise OSError(errno.EISDIR, f"This is a folder. Name its files, as in {files}", path)
        else:
            with open(path, "rb") as file:
                name, data = click.format_filename(path), file.read(limit + 1)
        limit.check(len(data), "The size in bytes")
        return Body([File(data, name)], [])

    def write(self, result: Any) -> None:
        """Print the result as the route would send it."""
        if getattr(self.query, "format", None) == "npy" and sys.stdout.isatty():
            raise Refusal("npy is binary. Send it to a file, as in > square.npy")
        terminal.write(self.route.write(result, self.query).iter_encoded())


class RouteCommand(click.Command):
    """A subcommand with a route's parameters. Its function takes a `Call`, and its own arguments,
    and may return an exit code."""

    def __init__(
        self, view: Callable[..., object], meanings: Mapping[str, str], **attributes: Any
    ) -> None:
        super().__init__(**attributes)
        self.route = route_of(view)
        self.params += options.of_route(self.route.loader, meanings)

    def invoke(self, ctx: click.Context) -> None:
        given = dict(ctx.params)
        as_json = given.pop("json")
        if as_json and set(given.get("format", ())) - {"json"}:
            ctx.fail("Give --json or --format, not both.")
        try:
            terminal.set_up(ctx)
            with _app().app_context():
                _app().extensions["queensquare"] = State(from_environment(), state().admission)
                code = self._run(given, as_json)
        except BrokenPipeError:
            code = _PIPE_CLOSED
        except OSError as error:
            code = _fail(f"{error.filename or 'The input'}: {error.strerror}.")
        except BadSetting as error:
            code = _fail(str(error))
        except MemoryError:
            code = _fail("There is not enough memory.")
        ctx.exit(code)

    def _run(self, given: dict[str, Any], as_json: bool) -> int:
        assert self.callback
        loader, for_person = self.route.loader, not as_json and not given.get("format")
        path = {name: given.pop(name) for name in loader.in_path}
        text = options.query_string({name: given.pop(name) for name in loader.schema.fields})
        try:
            query, _ = loader.load({"QUERY_STRING": text}, path, state())
            return self.callback(Call(self.route, query, for_person), **given) or 0
        except Refusal as refusal:
            if as_json:
                terminal.write(problems.handle(refusal).iter_encoded())
            return _fail(self._explained(refusal))

    def _explained(self, refusal: Refusal) -> str:
        message, name = reworded(str(refusal)), refusal.facts.get("parameter")
        if name in self.route.loader.schema.fields and message.startswith(f"{name} "):
            message = f"--{message}"
        if (limit := str(refusal.facts.get("limit_name"))).startswith("max_"):
            message += f" QUEENSQUARE_{limit.upper()} sets this limit."
        return message


def reworded(message: str) -> str:
    """A route's message, in the command's terms.

    >>> reworded("Only fractions would do: ask for numbers=fractions.")
    'Only fractions would do: ask for --numbers fractions.'
    """
    message = re.sub(r"(?<= )(numbers|format)=(?=[a-z])", r"--\1 ", without_http(message))
    message = message.replace("works in JSON only", "works only without --format")
    return re.sub(r"(?<= )(explain|count)=true\b", r"--\1", message)


def route_of(view: Callable[..., object]) -> Route:
    routes: list[Route | None] = [
        vars(each).get("route") for each in _app().view_functions.values()
    ]
    return next(route for route in routes if route and route.view is view)


@cache
def _app() -> Flask:
    """It has the default settings until a subcommand runs, so that a bad one cannot stop --help."""
    return create_app(Settings())


def _fail(message: str) -> int:
    terminal.tell(f"{click.style('Error:', fg='red', bold=True)} {terminal.printable(message)}")
    return REFUSED
