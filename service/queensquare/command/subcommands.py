"""Each subcommand: the route that it calls, its help, and what it prints."""

import os
from collections.abc import Callable

import click

from queensquare.api.http.answers import GridResult
from queensquare.api.routes import building, completing, puzzles, transforming, verifying
from queensquare.api.routes.wythoff import position
from queensquare.command import marking, program, showing, terminal
from queensquare.command.calling import STANDARD_INPUT, WRONG, Call, RouteCommand, reworded
from queensquare.core.squares.rational import as_text
from queensquare.core.squares.transforms import FORMS
from queensquare.formats.writing import grids

_OUTPUT = {"format": "Write a file format.", "ints": "How JSON writes very large integers."}
_QUESTION = {
    "numbers": "The kind of numbers to use.",
    "start": "Use evenly spaced numbers from this one, once each.",
    "step": "The gap between those numbers.",
    "values": "Use these numbers, with commas between them.",
    "pool": "Use different numbers from this list, which may be longer than the square needs.",
    "sum": "The sum of every line.",
    "product": "The product of every line, in place of a sum.",
    "operation": "What every line must have in common.",
    "require": "Properties that the square must have.",
}
_PUZZLE = {"seed": "Another number gives other puzzles.", "difficulty": "How hard to solve."}


def subcommand(
    view: Callable[..., object], *examples: str, **meanings: str
) -> Callable[[Callable[..., int | None]], click.Command]:
    """Declare a subcommand that calls the view. `meanings` are its options' sentences in --help."""
    lines = ["\b", "Examples:", *(f"  {example}" for example in examples)]
    return program.command(
        cls=RouteCommand, view=view, meanings=_OUTPUT | meanings, epilog="\n".join(lines)
    )


@subcommand(
    building.build,
    "queensquare build 5 --method knight --seed 3",
    "queensquare build 4 --sum 50 --format svg > square.svg",
    method="How to build it. By default, the first that fits the order.",
    start="The first number, in place of 1.",
    step="The gap between the numbers, in place of 1.",
    sum="The sum of every line, in place of --start.",
    seed="Each number gives another square by the same method.",
    rows="Only these rows, counted from 0, without the last.",
    cols="Only these columns.",
    explain="Show the construction, step by step.",
)
def build(call: Call) -> None:
    """Build a magic square with N rows."""
    result = call.answer()
    if call.for_person and call.query.explain:
        terminal.show(showing.lesson(result.members["explanation"]))
    else:
        facts = result.members
        constant = as_text(facts["magic_constant"])
        _print_grid(call, result, f"Every line adds up to {constant}. Method: {facts['method']}.")


@subcommand(
    verifying.verify_batch,
    "queensquare verify answers/* --order 3 --numbers normal",
    "queensquare verify class.xlsx --format csv > marks.csv",
    **_QUESTION,
    order="The number of rows that each square must have.",
    clues="The puzzle that was set: its cells with commas between them, and _ for a blank.",
    sums="Show the sum of every line.",
)
@click.argument("files", nargs=-1)
def verify(call: Call, files: tuple[str, ...]) -> int:
    """Mark every square in FILES, and say what is wrong.

    A file may be text, CSV, JSON or a workbook, and may hold a whole class. With no file, or -, it
    reads standard input. It exits with 1 unless every square is correct.
    """
    batch, last_file = marking.marked(call, files or [STANDARD_INPUT])
    terminal.notes(marking.notes(batch["results"]))
    if call.for_person:
        terminal.show(marking.report(batch, call.query, last_file))
    else:
        call.write(batch)
    return 0 if batch["summary"]["correct"] == batch["summary"]["total"] else WRONG


@subcommand(
    completing.complete,
    "queensquare puzzle 4 | queensquare complete --explain",
    "echo '_ _ _ / _ 6 _ / 3 _ 7' | queensquare complete --sum 18",
    "queensquare complete --order 3 --numbers primes",
    **_QUESTION,
    order="The number of rows. With it and no input, the grid is empty.",
    limit="How many solutions to find. Ask for 2 to learn whether there is only one.",
    count="Count the solutions.",
    timeout="The time allowed.",
    explain="Show the working, in steps that a pupil can follow.",
)
@click.argument("file", required=False)
def complete(call: Call, file: str | None) -> int:
    """Fill the blanks of the square in FILE.

    Write _ or ? for a blank. With no file, or -, it reads standard input. It exits with 1 if there
    is no solution, or if time runs out before it finds one.
    """
    if file is None:
        file = os.devnull if call.query.order and terminal.input_is_typed() else STANDARD_INPUT
    answer = call.answer(file)
    solved = answer["status"] == "solved"
    terminal.notes(map(reworded, answer["notes"]))
    if call.for_person:
        if solved and answer["fallbacks"] and not call.query.explain:
            terminal.notes(map(reworded, showing.fallbacks(answer)))
        terminal.show(map(reworded, showing.completion(answer)))
    elif solved or call.query.format == "json":
        call.write(answer)
    if not solved:
        why = answer["reason"] or "Time ran out. A longer --timeout may help."
        found = "There is no solution" if answer["status"] == "impossible" else "Not solved"
        terminal.tell(f"{click.style(f'{found}.', fg='red', bold=True)} {reworded(why)}")
    elif call.for_person and answer["exhaustive"]:
        terminal.caption("There is no other solution.")
    return 0 if solved else WRONG


@subcommand(
    transforming.transform,
    "queensquare transform square.csv --ops rotate90",
    "queensquare build 4 | queensquare transform --ops transpose,complement",
    ops=f"Operations to apply in turn, with commas between them: {', '.join(FORMS.values())}.",
)
@click.argument("file", default=STANDARD_INPUT)
def transform(call: Call, file: str) -> None:
    """Turn, mirror or rearrange the square in FILE.

    With no file, or -, it reads standard input.
    """
    result = call.answer(file)
    terminal.notes(map(reworded, result.members["notes"]))
    _print_grid(call, result, f"The result is {'' if result.members['magic'] else 'not '}magic.")


def _print_grid(call: Call, result: GridResult, caption: str) -> None:
    if call.for_person:
        terminal.write(grids.as_text(result.grid))
        terminal.caption(caption)
    else:
        call.write(result)


@subcommand(puzzles.puzzle, "queensquare puzzle 4 --difficulty hard --seed 7", **_PUZZLE)
def puzzle(call: Call) -> None:
    """Set a puzzle with N rows and one solution."""
    made = call.answer()
    if call.for_person:
        terminal.show(showing.grid(made.square))
        terminal.caption(f"Use 1 to {made.order**2}. Every line adds up to {made.magic_constant}.")
    else:
        call.write(made)


@subcommand(
    puzzles.worksheet,
    "queensquare worksheet 4 --count 30 --format html > sheet.html",
    "queensquare worksheet 3 --start 1:20 --step 1/2",
    **_PUZZLE,
    count="How many puzzles.",
    start="Each puzzle's first number, or a range such as 1:20 to draw it from.",
    step="The gap between its numbers, or a range.",
    title="The heading of the sheet.",
)
def worksheet(call: Call) -> None:
    """Set several puzzles with N rows, and give their answers."""
    made = call.answer()
    terminal.notes(made["notes"])
    if call.for_person:
        terminal.show(showing.worksheet(made["puzzles"], call.query.title))
    else:
        call.write(made)


@subcommand(
    position,
    "queensquare wythoff 12 14 --misere",
    misere="Whoever takes the last stone loses.",
    tolerance="A move from both piles may take amounts that differ by up to this.",
    explain="Show the losing pairs behind the answer.",
)
def wythoff(call: Call) -> None:
    """Say who wins Wythoff's game from piles A and B, and how.

    A turn takes any number of stones from one pile, or the same number from both. Whoever takes
    the last stone wins.
    """
    analysis = call.answer()
    if call.for_person:
        terminal.show(showing.position(analysis))
    else:
        call.write(analysis)
