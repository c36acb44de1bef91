// What the service says of an answer to a puzzle, which may not be finished.

import { asClues, asJson, cellsOf, countBlanks, fromAnswer, gridOf, isBlank } from "./cells.js";
import { asRead } from "./source.js";
import { linesOf } from "./verdict.js";

export function unusedNumbers(grid) {
  const used = grid.flat().map(Number);
  return used.map((_, index) => index + 1).filter((number) => !used.includes(number));
}

// Verify takes no blanks, so the unused numbers stand in for them. Of its verdict, only what the
// stand-ins cannot have caused is kept: the sums of finished lines, and a fault in the numbers.
export async function progressOf(ask, typed, puzzle) {
  const isFinished = !countBlanks(typed);
  const grid = isFinished ? typed : await asRead(ask, typed);
  const unused = unusedNumbers(grid);
  const full = gridOf(grid.length, (row, col) => grid[row][col] || unused.shift());
  const question = { numbers: "normal", clues: asClues(fromAnswer(puzzle.square)), sums: true };
  const options = { body: asJson(full), quietly: !isFinished };
  const { correct, faults, sums, duplicates } = await ask("squares/verify", question, options);

  const blanks = cellsOf(grid).filter(({ value }) => isBlank(value));
  const hasBlank = (line) => blanks.some((cell) => isOn(line, cell, grid.length));
  return {
    solved: isFinished && correct,
    faults: faults.filter(({ kind }) => isFinished || kind === "numbers").map(({ text }) => text),
    lines: linesOf(sums, puzzle.magic_constant).filter((line) => !hasBlank(line)),
    repeated: cellsOf(grid).filter(({ value }) => duplicates.includes(value.trim())),
  };
}

function isOn({ line, index }, { row, col }, order) {
  const [diagonal, anti] = [row === col, row + col === order - 1];
  return { row: row === index, column: col === index, diagonal, anti_diagonal: anti }[line];
}
