"""The `queensquare` command."""

import argparse
import os
import sys
from collections.abc import Callable

import queensquare
from queensquare import settings
from queensquare.server.cpus import usable_cpus

DEFAULT_PORT = 8000


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="queensquare", description=queensquare.__doc__)
    parser.add_argument("--version", action="version", version=queensquare.__version__)
    serve = parser.add_subparsers(required=True, metavar="serve").add_parser(
        "serve", help="start gunicorn", epilog="Limits are QUEENSQUARE_* environment variables."
    )
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument(
        "--port",
        type=_between(0, 65535, "PORT"),
        default=os.environ.get("PORT") or DEFAULT_PORT,
        help=f"default: $PORT, or else {DEFAULT_PORT}",
    )
    serve.add_argument(
        "--workers",
        type=_between(1, 1024, "WEB_CONCURRENCY"),
        default=os.environ.get("WEB_CONCURRENCY") or usable_cpus(),
        help="default: $WEB_CONCURRENCY, or else the CPUs that this process may use",
    )
    options = parser.parse_args(arguments)
    try:
        checked = settings.from_environment()
    except settings.BadSetting as error:
        sys.exit(f"queensquare: {error}")

    # gunicorn reads this too, when it is imported, and fails with a traceback on a bad value.
    os.environ.pop("WEB_CONCURRENCY", None)
    from queensquare.server import application

    application.serve(options.host, options.port, options.workers, checked)


def _between(low: int, high: int, variable: str) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.strip().isdecimal() or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(
                f"it, or else ${variable}, must be from {low} to {high}, not {text!r}"
            )
        return int(text)

    return number
