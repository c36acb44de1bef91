"""Magic squares and Wythoff's game: a JSON service, a command, and the functions under both.

>>> import queensquare
>>> print(queensquare.magic_square(3))
8 1 6
3 5 7
4 9 2
>>> bool(queensquare.verify([[8, 1, 6], [3, 5, 7], [4, 2, 9]]))
False
"""

__version__ = "2.0.0"

# The public names are those of `library`. They load on first use, because this module runs before
# the command does: a Ctrl-C during any import here, even of `typing`, would end in a traceback.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from queensquare.library import *  # noqa: F403
else:

    def __getattr__(name):
        from importlib import import_module
        from importlib.util import find_spec

        # `from queensquare import core` asks here first, and then imports the submodule.
        if name.isidentifier() and not find_spec(f"{__name__}.{name}"):
            library = import_module("queensquare.library")
            if name == "__all__" or name in library.__all__:
                return globals().setdefault(name, getattr(library, name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [*__getattr__("__all__"), "__version__"]
