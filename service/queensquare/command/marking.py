"""Verify, for any number of files: a line for each entry, and a total."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import click

from queensquare.api.http import problems
from queensquare.api.http.body import Body
from queensquare.api.http.state import settings
from queensquare.command import showing, terminal
from queensquare.command.calling import STANDARD_INPUT, Call, reworded
from queensquare.core.errors import Refusal, Unreadable
from queensquare.core.squares.conversion import true_cells
from queensquare.core.squares.rational import as_text
from queensquare.formats.reading import only_square, read_squares
from queensquare.library.wrong_cells import wrong_cells

Result = dict[str, Any]  # as the batch gives it

_LARGEST_DRAWN = 20  # a larger square would not fit on a screen
_WIDEST_NAMES = 60  # one longer name does not push every line to the right
_PROPERTIES = "normal", "pandiagonal", "associative", "most_perfect", "bordered"
_COLOURS = {"correct": "green", "wrong": "red", "unreadable": "yellow"}


def marked(call: Call, paths: Sequence[str]) -> tuple[Result, Body]:
    """The batch's answer for all the files, and the last file.

    Each file is a batch of its own, so that the limits hold for each, and only one is in memory.
    """
    for path in paths:
        if path != STANDARD_INPUT:
            os.lstat(path)  # a mistyped name is refused before any work is done
    typed = call.read(STANDARD_INPUT) if STANDARD_INPUT in paths else None
    summary, results, number, body = Counter[str](), [], 0, Body([], [])
    with terminal.progress(lambda: f"Marking file {number} of {len(paths)}"):
        for path in paths:
            number += 1
            try:
                body = typed if typed and path == STANDARD_INPUT else call.read(path)
                batch = call.route.view(call.query, body)
            except OSError as error:
                if len(paths) == 1:
                    raise
                batch = _unopened(path, error)
            except Refusal as refusal:
                if len(paths) == 1:
                    raise
                raise type(refusal)(f"{path}: {refusal}", **refusal.facts) from None
            summary.update(batch["summary"])
            results += batch["results"]
    return {"summary": dict(summary), "results": results}, body


def _unopened(path: str, error: OSError) -> Result:
    """A batch of one unreadable entry, so that a folder among the files does not stop the rest."""
    name, problem = click.format_filename(path), problems.of_entry(Unreadable(str(error.strerror)))
    return {
        "summary": {"total": 1, "correct": 0, "unreadable": 1},
        "results": [{"name": name, "correct": False, "problem": problem, "notes": []}],
    }


def notes(results: Sequence[Result]) -> Iterator[str]:
    """Each note once, since a class's files often have the same one."""
    names = defaultdict(list)
    for result, name in zip(results, _names(results), strict=True):
        for note in result["notes"]:
            names[note].append(name)
    for note, (first, *others) in names.items():
        where = f"{first} and {len(others)} more: " if others else f"{first}: "
        yield where * (len(results) > 1) + reworded(note)


def report(batch: Result, query: Any, body: Body) -> Iterator[str]:
    """The lines, and if the only entry is wrong, its square with the cells to look at."""
    results, summary = batch["results"], batch["summary"]
    names, marks = _names(results), [_mark(result) for result in results]
    name_width = min(max(map(terminal.width, names)), _WIDEST_NAMES)
    mark_width = max(map(len, marks))
    for result, name, mark in zip(results, names, marks, strict=True):
        padded = name + " " * (name_width - terminal.width(name))
        coloured = click.style(mark.ljust(mark_width), fg=_COLOURS[mark])
        yield f"{padded}  {coloured}  {terminal.printable(' '.join(_remarks(result, query)))}"
    if marks == ["wrong"] and results[0]["order"] <= _LARGEST_DRAWN:
        square, _ = only_square(read_squares(body.files, settings(), query.question.order or None))
        rows = true_cells(square).tolist()
        cells = wrong_cells(query.question, rows, _fix(results[0], query))
        yield from ["", *showing.grid(rows, cells), ""]
    unreadable = f", {summary['unreadable']} unreadable" if summary["unreadable"] else ""
    yield click.style(f"{summary['correct']} of {summary['total']} correct{unreadable}.", bold=True)


def _names(results: Sequence[Result]) -> list[str]:
    return [terminal.printable(each["name"] or f"Square {k}") for k, each in enumerate(results, 1)]


def _mark(result: Result) -> str:
    return "unreadable" if "problem" in result else "correct" if result["correct"] else "wrong"


def _remarks(result: Result, query: Any) -> Iterator[str]:
    if "problem" in result:
        yield reworded(result["problem"]["detail"])
        return
    if result["correct"]:
        facts = [f"Order {result['order']}"]
        facts += [f"sum {as_text(result['magic_constant'])}"] if result["magic"] else []
        if query.multiplies and query.question.product:
            facts.append(f"product {as_text(query.question.product)}")
        facts += [name.replace("_", "-") for name in _PROPERTIES if result[name]]
        yield f"{', '.join([*facts, *(result['traits'] or ())])}."
    yield from (reworded(fault.text) for fault in result["faults"])
    if changes := [
        f"{as_text(each.old)} to {as_text(each.new)} in row {each.row + 1}, column {each.col + 1}"
        for each in _fix(result, query)
    ]:
        yield f"To make it magic, change {', and '.join(changes)}."
    if sums := result.get("sums"):
        lines = sums.rows, sums.columns, [sums.diagonal, sums.anti_diagonal]
        yield "Rows {}; columns {}; diagonals {}.".format(
            *(" ".join(map(as_text, each)) for each in lines)
        )


def _fix(result: Result, query: Any) -> list[Any]:
    """A verdict's `fix` is about sums, so it is no help if they were not the fault."""
    sums_disagree = not query.multiplies and "magic" in (fault.kind for fault in result["faults"])
    return (result["fix"] or []) if sums_disagree else []
