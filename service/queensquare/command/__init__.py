"""The command line. It calls the routes in its own process, and holds no logic of its own.

subcommands   which route each one calls, and its help
options       a route's parameters as options
calling       files and options to a route's view, and its result to bytes
showing       results, written for a person; `marking` does that for verify
terminal      output, colour, notes and progress

This module imports only click, so that `serve` can set up the metrics before the app is loaded.
"""

import gc
from importlib import import_module

import click

from queensquare import __version__

_EPILOG = """\b
Examples:
  queensquare build 5
  queensquare verify answers/* --order 3 --numbers normal
  queensquare puzzle 4 | queensquare complete --explain

The exit code is 0 on success, 1 if a square is not correct or a grid is not solved, and 2 for a
refusal or a wrong call."""


class _Program(click.Group):
    """It loads the subcommands that call routes only when they are wanted."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        _load_subcommands()
        return super().list_commands(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.commands:
            _load_subcommands()
        return super().get_command(ctx, cmd_name)


def _load_subcommands() -> None:
    # Modules are never garbage. Collecting among them, now and at the exit, would add a third to
    # the time of a short command.
    gc.disable()
    import_module("queensquare.command.subcommands")
    gc.freeze()
    gc.enable()


@click.group(cls=_Program, epilog=_EPILOG, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="%(version)s")
def program() -> None:
    """Magic squares and Wythoff's game. Only `serve` starts a server, and no other needs one."""
