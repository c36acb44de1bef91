// A grid is rows of strings, as they were typed, with "" for a blank. None is ever rounded.

export const LARGEST_EDITED = 32;

// With no digit in it, a cell is empty or has a mark such as ? or x. The service knows which marks
// stand for a blank, and refuses the others.
export const isBlank = (cell) => !/\p{N}/u.test(cell);

export const countBlanks = (grid) => grid.flat().filter(isBlank).length;

export function gridOf(order, cellAt) {
  const line = Array.from({ length: order }, (_, index) => index);
  return line.map((row) => line.map((col) => String(cellAt(row, col) ?? "")));
}

export const cellsOf = (grid) =>
  grid.flatMap((values, row) => values.map((value, col) => ({ row, col, value })));

export const fromAnswer = (square) => gridOf(square.length, (row, col) => square[row][col]);

export const withCells = (grid, changes) =>
  gridOf(
    grid.length,
    (r, c) => changes.find(({ row, col }) => row === r && col === c)?.value ?? grid[r][c],
  );

// JSON for the service. Whole numbers lose their quotes, for a curl line that is easy to read.
export function asJson(grid) {
  const cell = (text) => (/^(0|-?[1-9]\d*)$/.test(text) ? text : JSON.stringify(text || null));
  return `[${grid.map((row) => `[${row.map((text) => cell(text.trim()))}]`)}]`;
}

// For verify's parameter. No cell may have a comma in it; see source.js.
export const asClues = (grid) =>
  String(grid.flat().map((cell) => (isBlank(cell) ? "_" : cell.trim())));

// In the URL, grids are written as 8,1,6;3,5,7;4,9,2 with ! between them.
export function toUrl(...grids) {
  const escaped = (cell) =>
    cell.replace(/[%,;!]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return grids.map((grid) => grid.map((row) => row.map(escaped)).join(";")).join("!");
}

// Anyone can edit a URL, so short rows are padded. If a grid is too large to edit, there are none.
export function fromUrl(text) {
  const unescaped = (cell = "") => cell.replace(/%2[15c]|%3b/g, decodeURIComponent);
  const grids = text.split("!").map((grid) => grid.split(";").map((row) => row.split(",")));
  const orderOf = (rows) => rows.reduce((most, row) => Math.max(most, row.length), rows.length);
  if (grids.some((rows) => orderOf(rows) > LARGEST_EDITED)) return [];
  return grids.map((rows) => gridOf(orderOf(rows), (row, col) => unescaped(rows[row]?.[col])));
}

// Numbers with a comma or a space in them: 1 1/2 and 0,25, and thousands as in 1,234,567.8,
// 1.234.567,8, 1 234 567 and India's 12,34,567.
const ONE_NUMBER =
  /^(\d+ \d+\/\d+|\d+,\d+|[1-9]\d{0,2}([,.'’\p{Zs}]\d{3})+([.,]\d+)?|[1-9]\d?(,\d\d)+,\d{3}(\.\d+)?)$/u;
// What a spreadsheet writes around a number: a sign, a currency, a unit, brackets or quotes.
const AROUND_NUMBER =
  /^[-−+("\s]*(\p{Lu}*\p{Sc}|\p{Lu}{3})?[-−(\s]*|(\s\p{L}{2,3})?[\p{Sc}%)"\s]*$/gu;

// Rows of the fields in copied text. Lines that may each be one number are not cut. Only a square
// of three-digit numbers, such as 108,101,106 and two more rows, is cut unless it `isFromSheet`.
export function splitCopied(text, isFromSheet) {
  const lines = text.replace(/[\r\n]+$/, "").split(/\r\n|[\r\n]/);
  const separator = [/\t/, /;/, /, +/, /(?<=\S) +(?=\S)/].find((mark) => mark.test(text)) ?? ",";
  const rows = lines.map((line) => line.split(separator).map((field) => field.trim()));
  const isRow = (row) => row.length === rows.length && row.every((f) => /^[1-9]\d\d$/.test(f));
  const isSquare = !isFromSheet && rows.length > 2 && rows.every(isRow);
  const isWhole = (line, row) =>
    rows[row].length === 1 || ONE_NUMBER.test(line.replace(AROUND_NUMBER, ""));
  const isColumn = !isSquare && !text.includes("\t") && lines.every(isWhole);
  return isColumn ? lines.map((line) => [line.trim()]) : rows;
}
