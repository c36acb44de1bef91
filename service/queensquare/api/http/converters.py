"""How a part of a path is matched."""

from werkzeug.routing import BaseConverter


class OrderConverter(BaseConverter):
    """Matches any text, so that `/squares/-3` gets a 400 and not a 404.

    It leaves out the names of the POST routes, so that `GET /squares/verify` gets a 405.
    """

    regex = r"(?!(?:verify|transform|complete|nearest|read)\Z)[^/]+"
    part_isolating = True
