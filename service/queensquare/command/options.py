"""A route's parameters as the command's arguments and options.

Values stay text, and the route's own schema checks them. So a new parameter is an option at once.
A sentence for it in `--help` can be given in `subcommands`.
"""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

import click
from marshmallow.fields import Field

from queensquare.api.http.query import QueryLoader
from queensquare.api.schemas import fields

_METAVARS: dict[type, str] = {
    fields.StrictInteger: "N",
    fields.Rational: "NUMBER",
    fields.Span: "FROM:TO",
    fields.Seconds: "SECONDS",
    fields.CommaSeparated: "LIST",
    fields.Choice: "NAME",
}


def of_route(loader: QueryLoader[Any], meanings: Mapping[str, str]) -> list[click.Parameter]:
    """An argument for each part of the path, and an option for each other parameter."""
    # Those that only shape the output come last in the help.
    names = sorted(loader.schema.fields, key=lambda name: name in ("format", "ints"))
    return [
        *(click.Argument([name]) for name in loader.in_path),
        *(_option(name, loader.schema.fields[name], meanings.get(name, "")) for name in names),
        click.Option(["--json"], is_flag=True, help="Print the service's own answer, in JSON."),
    ]


def _option(name: str, field: Field[Any], meaning: str) -> click.Option:
    """Each option keeps all its values, so that the route can refuse one that is repeated."""
    flag = f"--{name.replace('_', '-')}"
    if isinstance(field, fields.Flag):
        return click.Option([flag], is_flag=True, multiple=True, help=meaning)
    is_list = isinstance(field, fields.CommaSeparated)
    if isinstance(item := getattr(field, "item", field), fields.Choice):
        meaning += f" {'Any' if is_list else 'One'} of {', '.join(item.names.values())}."
    if isinstance(field.load_default, int | str) and field.load_default != "":
        meaning += f" By default {field.load_default}."
    return click.Option(
        [flag],
        metavar=_METAVARS.get(type(field), "VALUE"),
        multiple=True,
        required=field.required,
        help=meaning.strip(),
    )


def query_string(options: Mapping[str, Sequence[str | bool]]) -> str:
    """
    >>> query_string({"explain": [True], "seed": [], "sum": ["1/2", "18"]})
    'explain=true&sum=1%2F2&sum=18'
    """
    pairs = [(name, "true" if each is True else each) for name in options for each in options[name]]
    return urlencode(pairs, errors="replace")
