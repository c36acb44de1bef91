"""The `queensquare` command."""

import argparse
import sys
from collections.abc import Callable

import queensquare
from queensquare import settings
from queensquare.server import application
from queensquare.server.cpus import usable_cpus


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="queensquare", description=queensquare.__doc__)
    parser.add_argument("--version", action="version", version=queensquare.__version__)
    serve = parser.add_subparsers(required=True, metavar="serve").add_parser(
        "serve", help="start gunicorn", epilog="Limits are QUEENSQUARE_* environment variables."
    )
    serve.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    serve.add_argument("--port", type=_between(0, 65535), default=8000, help="default: %(default)s")
    serve.add_argument(
        "--workers",
        type=_between(1, 1024),
        default=usable_cpus(),
        help="default: the CPUs that this process may use, here %(default)s",
    )
    options = parser.parse_args(arguments)
    try:
        checked = settings.from_environment()
    except settings.BadSetting as error:
        sys.exit(f"queensquare: {error}")

    application.serve(options.host, options.port, options.workers, checked)


def _between(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return int(text)

    return number
