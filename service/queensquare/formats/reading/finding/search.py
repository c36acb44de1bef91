"""Find the blocks that are squares, such that every other row is accounted for."""

from functools import cache

from queensquare.core.cancellation import checkpoint
from queensquare.formats.reading.finding import blocks, layouts, refusals, slight, titles
from queensquare.formats.reading.finding.blocks import Block, Found
from queensquare.formats.reading.finding.choice import TwoReadings, choose
from queensquare.formats.reading.finding.notes import Account, account
from queensquare.formats.reading.job import Job
from queensquare.formats.reading.squares import Square


def find_squares(rows: Block, job: Job, may_join: bool) -> list[Square]:
    text = titles.titles(rows)
    attempts: list[Found] = []
    doubts: list[TwoReadings] = []

    @cache
    def squares_in(block: Block) -> list[Square]:
        checkpoint()
        try:
            return layouts.squares_in(block, job)
        except TwoReadings as doubt:  # which a larger square across the gaps may settle
            if not doubts:
                doubts.append(doubt)
            return []

    def best(groupings: list[list[Block]]) -> Account:
        """A stricter grouping may keep a title out of a square, but makes no more squares."""
        if len(groupings[0]) > job.most_blocks:
            raise job.too_many_lines()
        accounts = []
        for grouping in dict.fromkeys(tuple(g) for g in groupings if len(g) <= job.most_blocks):
            found = [
                (b, squares_in(b) if slight.is_worth_a_look(b, rows) else []) for b in grouping
            ]
            attempts.append(found)
            accounts.append(account(slight.left_out(found, job), text))
        whole = [each for each in accounts if each.is_whole] or accounts[:1]
        return [each for each in whole if len(each.squares) == len(whole[0].squares)][-1]

    parts = best(blocks.between_gaps(rows))
    readings = {"between the gaps": parts.squares} if parts.is_whole else {}

    # Gaps may also only space the rows of one larger square, and so may titles that part nothing.
    if may_join and not (readings and len(parts.squares) == 1):
        joined = best(blocks.across_gaps(rows, set() if readings else text))
        is_plain = len(joined.squares) == 1 or not doubts
        if joined.is_whole and is_plain and _extent(joined.squares[:1]) > _extent(parts.squares):
            if any(square.is_folded for square in parts.squares):
                return joined.squares  # nine lines of nine numbers are one square
            readings["across the gaps"] = joined.squares

    if readings:
        return choose(readings, job)

    strict = titles.strictly(rows, text)
    alone = slight.readings(rows, attempts, strict, job).items()
    if readings := {how: each for how, each in alone if _extent(each) > _extent(parts.squares)}:
        return choose(readings, job)
    if doubts:
        raise doubts[0]
    raise refusals.why_unread(rows, parts if parts.squares else account(parts.found, strict), job)


def _extent(squares: list[Square]) -> tuple[int, int]:
    """The largest order, and how early it begins: no square loses its first row as a header."""
    return max(((len(square), -square.line) for square in squares), default=(0, 0))
