// Marking an answer to a puzzle: which lines and which cells are wrong, and why.

import { asJson, cellsOf, gridOf, isBlank } from "./cells.js";
import { linesOf, missedLines, repeats } from "./verdict.js";

// With zeros for its blanks a grid can be verified, which gives the sums of its finished lines.
export async function mark(ask, grid, constant) {
  const zeroed = gridOf(grid.length, (row, col) => grid[row][col].trim() || 0);
  const options = { body: asJson(zeroed), quietly: true };
  const { sums, duplicates, magic, normal } = await ask("squares/verify", { sums: true }, options);

  const cells = cellsOf(grid);
  const blanks = cells.filter(({ value }) => isBlank(value));
  const isFinished = (line) => !blanks.some((cell) => isOn(line, cell, grid.length));
  const lines = linesOf(sums, constant).filter(isFinished);
  const failing = lines.filter((line) => line.failing);
  const allowed = numbersOf(grid);
  const isStray = ({ value }) => !normal && !isBlank(value) && !allowed.includes(Number(value));
  const strays = cells.filter(isStray).map(({ value }) => value);
  const repeated = duplicates.map(Number).filter((number) => allowed.includes(number));
  return {
    solved: magic && normal,
    lines,
    wrong: cells.filter((cell) => isStray(cell) || repeated.includes(Number(cell.value))),
    faults: [
      missedLines(failing, constant),
      repeats(repeated),
      strays.length && `Not among 1 to ${allowed.length}: ${strays.join(", ")}.`,
    ],
  };
}

const numbersOf = (grid) => grid.flat().map((_, index) => index + 1);

export function unusedNumbers(grid) {
  const used = grid.flat().map(Number);
  return numbersOf(grid).filter((number) => !used.includes(number));
}

export function firstMistake(grid, solution) {
  const differs = ({ row, col, value }) => Number(value) !== Number(solution[row][col]);
  return cellsOf(grid).find((cell) => !isBlank(cell.value) && differs(cell));
}

function isOn({ line, index }, { row, col }, order) {
  const [diagonal, anti] = [row === col, row + col === order - 1];
  return { row: row === index, column: col === index, diagonal, anti_diagonal: anti }[line];
}
