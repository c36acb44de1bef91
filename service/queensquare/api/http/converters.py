"""The parts of a path."""

from werkzeug.routing import BaseConverter


class OrderConverter(BaseConverter):
    """Any text, so that `-3` gets a 400 and not a 404; but `GET /squares/verify` stays a 405."""

    regex = r"(?!(?:verify|transform|complete|read)\Z)[^/]+"
    part_isolating = True
