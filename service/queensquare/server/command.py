"""`queensquare serve`, and the entry point that sets it beside the other subcommands."""

import os
import signal
import sys
from collections.abc import Callable

DEFAULT_PORT = 8000


def main() -> None:
    """Run the `queensquare` command."""
    # Ctrl-C then ends the process at once and in silence, even inside an import or a solver.
    # Until then it would print a traceback, so the slow imports wait in `_run`.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    _run()


def _run() -> None:
    import click

    from queensquare.command import program
    from queensquare.server.cpus import usable_cpus

    def between(low: int, high: int, variable: str) -> Callable[[object], int]:
        def number(value: object) -> int:
            if not (text := str(value).strip()).isdecimal() or not low <= int(text) <= high:
                raise click.BadParameter(
                    f"it, or else ${variable}, must be from {low} to {high}, not {text!r}"
                )
            return int(text)

        return number

    @program.command(epilog="\b\nExample:\n  queensquare serve --host 0.0.0.0 --port 8080")
    @click.option(
        "--host", default="127.0.0.1", show_default=True, help="The address to listen on."
    )
    @click.option(
        "--port",
        type=between(0, 65535, "PORT"),
        metavar="N",
        default=lambda: os.environ.get("PORT") or DEFAULT_PORT,
        help=f"By default $PORT, or else {DEFAULT_PORT}.",
    )
    @click.option(
        "--workers",
        type=between(1, 1024, "WEB_CONCURRENCY"),
        metavar="N",
        default=lambda: os.environ.get("WEB_CONCURRENCY") or usable_cpus(),
        help="By default $WEB_CONCURRENCY, or else the CPUs that this process may use.",
    )
    def serve(host: str, port: int, workers: int) -> None:
        """Start the HTTP service. Its limits are QUEENSQUARE_* environment variables."""
        _serve(host, port, workers)

    program(prog_name="queensquare")


def _serve(host: str, port: int, workers: int) -> None:
    from queensquare import settings

    try:
        checked = settings.from_environment()
    except settings.BadSetting as error:
        sys.exit(f"queensquare: {error}")

    # gunicorn reads this too, when it is imported, and fails with a traceback on a bad value.
    os.environ.pop("WEB_CONCURRENCY", None)
    from queensquare.server import application

    application.serve(host, port, workers, checked)
