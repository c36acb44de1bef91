"""The routes' results as lines for a person."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

import click

from queensquare.command.terminal import printable
from queensquare.core.squares.construction.figures import Step
from queensquare.core.squares.rational import Number, as_text
from queensquare.core.squares.worksheets import WorksheetPuzzle
from queensquare.core.wythoff.explanation import ExplainedAnalysis, PileFacts
from queensquare.core.wythoff.moves import Move, Piles
from queensquare.core.wythoff.play import Analysis
from queensquare.formats.reading.reading import counted

Rows = Sequence[Sequence[Number | str | None]]


def grid(rows: Rows, marked: Collection[tuple[int, int]] = ()) -> Iterator[str]:
    """Aligned cells, with _ for a blank. Brackets mark a cell, so that it shows without colour.

    >>> list(grid([[10, None], [3, 4]]))
    ['10  _', ' 3  4']
    """
    texts = [[_cell(cell) for cell in row] for row in rows]
    width = max(len(text) for row in texts for text in row)
    for r, row in enumerate(texts):
        cells = [text.rjust(width) for text in row]
        if marked:
            cells = [
                _marked(cell) if (r, c) in marked else f" {cell} " for c, cell in enumerate(cells)
            ]
        yield ("" if marked else " ").join(cells).rstrip()


def _cell(cell: Number | str | None) -> str:
    return "_" if cell is None else cell if isinstance(cell, str) else as_text(cell)


def _marked(cell: str) -> str:
    text = cell.lstrip()
    return cell.removesuffix(text) + click.style(f"[{text}]", fg="red", bold=True)


def lesson(steps: Sequence[Step]) -> Iterator[str]:
    """How a square is built. Its last figure is the square."""
    for number, step in enumerate(steps, 1):
        yield from [""] * (number > 1)
        yield f"Step {number}. {step.text}"
        for figure in step.grids:
            yield from ["", click.style(figure.title, bold=True), *grid(figure.cells)]
            for part in figure.regions or ():
                rows, columns = (
                    _span("row", part.row, part.height),
                    _span("column", part.col, part.width),
                )
                yield f"{part.label or 'Outlined'}: {rows}, {columns}"


def _span(line: str, first: int, count: int) -> str:
    return f"{line} {first + 1}" if count == 1 else f"{line}s {first + 1} to {first + count}"


def completion(answer: dict[str, Any]) -> Iterator[str]:
    """The working, the solutions and their count, with empty lines between them."""
    working = [f"Step {k}. {step.text}" for k, step in enumerate(answer["explanation"] or (), 1)]
    blocks = [working, *(list(grid(square)) for square in answer["solutions"])]
    if (count := answer.get("count")) is not None:
        least = "" if answer["exhaustive"] else "at least "
        blocks.append([f"The count of solutions is {least}{count}."])
    for number, block in enumerate(filter(None, blocks)):
        yield from [""] * bool(number) + block


def fallbacks(answer: dict[str, Any]) -> Iterator[str]:
    """Which numbers were taken, for a caller who named none, and why not the usual ones."""
    for each in answer["fallbacks"]:
        yield f"There is no solution with --numbers {each.numbers}. {each.reason}"
    yield f"So this one is with --numbers {answer['numbers']}."


def worksheet(puzzles: Sequence[WorksheetPuzzle], title: str) -> Iterator[str]:
    """The puzzles, and then their answers."""
    if title:
        yield from [click.style(printable(title), bold=True), ""]
    for number, puzzle in enumerate(puzzles, 1):
        cells = sorted((cell for row in puzzle.solution for cell in row), reverse=puzzle.step < 0)
        numbers = f"{as_text(cells[0])}, {as_text(cells[1])} and so on to {as_text(cells[-1])}"
        task = f"use {numbers}, with the sum {as_text(puzzle.magic_constant)}"
        yield from [
            f"{click.style(f'Puzzle {number}:', bold=True)} {task}",
            *grid(puzzle.square),
            "",
        ]
    for number, puzzle in enumerate(puzzles, 1):
        yield from [""] * (number > 1)
        yield from [click.style(f"Answer {number}", bold=True), *grid(puzzle.solution)]


def position(analysis: Analysis) -> Iterator[str]:
    """Who wins, and the moves."""
    won = analysis.outcome == "win"
    fate = click.style("wins" if won else "loses", fg="green" if won else "red", bold=True)
    if analysis.best_move is None:
        yield f"The game is over, and the player to move {fate}."
        return
    length = counted(analysis.remoteness, "turn")
    start = _piles(analysis.position)
    yield f"From {start} the player to move {fate}. Perfect play takes {length}."
    yield f"{'Best move:' if won else 'Longest defence:'} {_move(analysis.best_move)}"
    for move in analysis.winning_moves[1:]:
        yield f"Also wins: {_move(move)}"
    if isinstance(analysis, ExplainedAnalysis):
        why, here = analysis.explanation, analysis.position
        yield from ["", why.summary, _pile(here.a, why.a), _pile(here.b, why.b)]
        yield f"The losing pair with this difference is ({why.pair.a}, {why.pair.b})."


def _piles(piles: Piles) -> str:
    return f"({piles.a}, {piles.b})"


def _move(move: Move) -> str:
    a, b = move.take.a, move.take.b
    taken = [f"{a} from the first pile"] * bool(a) + [f"{b} from the second pile"] * bool(b)
    how = f"{a} from each pile" if a == b else " and ".join(taken)
    return f"take {how}, to leave {_piles(move.to)}."


def _pile(pile: int, facts: PileFacts) -> str:
    digits = facts.zeckendorf or 0
    return f"The partner of {pile} is {facts.partner}. In Zeckendorf digits, {pile} is {digits}."
