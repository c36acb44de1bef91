"""An entry's name and its problem, in terms of the user's file."""

from queensquare.core.errors import Refusal, Unreadable
from queensquare.formats.reading import marks
from queensquare.formats.reading.entries.found import Found
from queensquare.formats.reading.entries.problems import CellsOnOneLine
from queensquare.formats.reading.parts.part import File, Part, Table

_LONGEST_NAME = 200


def name(file: File, part: Part, found: Found) -> str | None:
    """Those of the file's name, the part's and the entry's own that exist."""
    names = map(_tidy, filter(None, (file.name, part.name, found.name and _title(found))))
    return " / ".join(dict.fromkeys(filter(None, names))) or None


def problem(refusal: Refusal, file: File, part: Part, found: Found, is_alone: bool) -> Refusal:
    """The steps word a problem with no subject, or with "It". This gives it one."""
    whole = _tidy(part.subject or (f"File {file.name}" if file.name else ""))
    message = str(refusal)
    if isinstance(refusal, Unreadable):
        if message.startswith("It "):
            message = (whole or "The body") + message.removeprefix("It")
        elif whole:
            message = f"{whole} cannot be read. {message}"
    elif found.rows and not is_alone:
        message = f"{_place(part, found)} {message}"
    else:
        message = f"{whole if is_alone and whole else 'The grid'} {message}"
    has_no_line_ends = isinstance(part.content, bytes) and b"\n" not in part.content
    if isinstance(refusal, CellsOnOneLine) and has_no_line_ends and file.name is None:
        message += " If curl -d stripped its line ends, use --data-binary."
    return type(refusal)(message, **refusal.facts)


def _place(part: Part, found: Found) -> str:
    first, last = found.rows[0].line, found.rows[-1].line
    unit = "row" if isinstance(part.content, Table) else "line"
    place = f"{unit} {first}" if first == last else f"{unit}s {first} to {last}"
    return f"{_tidy(_title(found))} ({place})" if found.name else f"The grid on {place}"


def _title(found: Found) -> str:
    """Without the marks of a heading or a label, as in `## Ada`, `== Ada ==` and `Ada:`."""
    title = found.name.replace(marks.DATE, "").strip().rstrip(":= ")
    return title.strip("#= ") if title.startswith(("# ", "##", "= ", "==")) else title


def _tidy(text: str) -> str:
    # JSON can hold half of a character, which UTF-8 cannot.
    return " ".join(text[:_LONGEST_NAME].split()).encode(errors="replace").decode()
