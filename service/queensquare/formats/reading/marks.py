"""What a piece of a line is: a number, a mark that stands where a number would, or a word."""

import re
from functools import lru_cache

from queensquare.formats.reading.numbers import is_spelled_as_number

# A letter each, so that a line's kinds make a string that can be searched.
NUMBER, MARK, EMPTY, WORD = "n", "m", "e", "w"

# These stand for a sheet's cells that have no exact number.
DATE, ROUNDED, UNCALCULATED = "#DATE!", "#ROUNDED!", "#UNCALCULATED!"
ELLIPSIS = "..."
WHY_NO_NUMBER = {
    DATE: "a date. Spreadsheets turn 1/2 into one, so type a fraction as text: '1/2",
    ROUNDED: "a number that the spreadsheet has rounded to 15 digits. Type it as text",
    UNCALCULATED: "a formula that was never calculated. Open it in a spreadsheet, and save it",
    ELLIPSIS: '"...", which hides cells. Print the square in full, or save it',
}

_LONGEST_CELL = 9000  # a fraction of the most digits that a setting allows
_BLANK = re.compile(
    r"\( ?\)|\[ ?\]|<>|\.|[_?□☐▢◻⬜]+|[-*—·•■★☆○]+|[xX]+|[^\W\d_]"
    r"|(?i:(?:np\.)?nan|na|n/a|<na>|null|nil|none|missing|nothing|undefined)"
)
_FLAW = re.compile(r"\.\.\.|(?i:[+-]?inf(inity)?|#n/a|#[a-z/0]+[!?]|#{3,})")


def kind(piece: str) -> str:
    """
    >>> "".join(map(kind, ["8", "-1/2", "_", "x", "#DIV/0!", "", "five", "16x"]))
    'nnmmmeww'
    """
    if piece.isdecimal():
        return NUMBER
    return WORD if len(piece) > _LONGEST_CELL else _kind(piece) if piece else EMPTY


@lru_cache(maxsize=1024)  # a class's work has few different cells
def _kind(piece: str) -> str:
    if _BLANK.fullmatch(piece) or _FLAW.fullmatch(piece):
        return MARK
    return NUMBER if not piece[0].isalpha() and is_spelled_as_number(piece) else WORD


def is_blank(cell: str) -> bool:
    return not cell or bool(_BLANK.fullmatch(cell)) and not cell.isnumeric()


def is_letter(cell: str) -> bool:
    return len(cell) == 1 and cell.isalpha() and not cell.isnumeric()
