// A grid of inputs, with each line's sum beside it.

import { cellsOf, splitCopied } from "./cells.js";
import { element } from "./dom.js";
import { capitalised, placeOf } from "./words.js";

const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Enter: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const WORDS_OR_BRACKETS = /[\p{L}[\]{}|]/u;

export class Editor {
  #table;
  #options;
  #inputs = [];
  #sums = {};

  // `onEdit` gets [{row, col, value}]. `onPasteSquare` gets pasted text that is no part of this
  // grid, but may be another. Escape leaves the grid for `exit`.
  constructor(table, { onEdit, onPasteSquare, exit, inputMode = "text" }) {
    this.#table = table;
    this.#options = { onEdit, onPasteSquare, exit, inputMode };
  }

  // `kindAt` says whether a cell is "given" or "filled", or if it cannot be changed, "locked" or
  // "revealed". All marks are taken away.
  show(grid, kindAt) {
    if (grid.length !== this.#inputs.length) this.#layOut(grid);
    for (const { row, col, value } of cellsOf(grid)) {
      const [input, kind] = [this.#inputs[row][col], kindAt({ row, col })];
      if (input.value !== value) input.value = value; // or else the caret would jump
      input.readOnly = kind === "locked" || kind === "revealed";
      input.tabIndex = input.readOnly ? -1 : 0;
      input.ariaInvalid = null;
      input.style.setProperty("--length", value.length);
      input.parentElement.className = kind;
      delete input.parentElement.dataset.fix;
    }
    const lengths = grid.flat().map((cell) => cell.length);
    this.#table.style.setProperty("--longest", Math.max(1, ...lengths));
    this.showSums([]);
  }

  // Each is {line, index, sum, failing}.
  showSums(lines) {
    for (const node of Object.values(this.#sums).flat()) {
      Object.assign(node, { textContent: "", className: "sum" });
    }
    for (const { line, index, sum, failing } of lines) {
      const node = this.#sums[line][index];
      node.textContent = sum;
      node.classList.toggle("failing", failing);
    }
  }

  showFix(changes) {
    for (const change of changes) {
      this.#inputs[change.row][change.col].parentElement.dataset.fix = change.new;
    }
  }

  markWrong({ row, col }) {
    const input = this.#inputs[row]?.[col];
    if (input) input.ariaInvalid = "true";
  }

  pointAt({ row, col }) {
    const cell = this.#inputs[row]?.[col]?.parentElement;
    cell?.classList.add("pointed");
    cell?.scrollIntoView({ block: "nearest" });
  }

  focus({ row, col }) {
    this.#inputs[row]?.[col]?.focus();
  }

  #layOut(grid) {
    const sum = (line) => element("td", { title: `The sum of ${line}` });
    const sums = {
      row: grid.map((_, index) => sum(`row ${index + 1}`)),
      column: grid.map((_, index) => sum(`column ${index + 1}`)),
      diagonal: [sum("the falling diagonal")],
      anti_diagonal: [sum("the rising diagonal")],
    };
    const inputs = grid.map((cells, row) => cells.map((_, col) => this.#input(row, col)));
    const line = (...cells) => element("tr", {}, ...cells);
    const boxed = (input) => element("td", {}, input);
    this.#table.replaceChildren(
      line(element("td", { className: "sum", colSpan: grid.length }), ...sums.anti_diagonal),
      ...inputs.map((row, index) => line(...row.map(boxed), sums.row[index])),
      line(...sums.column, ...sums.diagonal),
    );
    this.#table.style.setProperty("--columns", grid.length + 1);
    [this.#inputs, this.#sums] = [inputs, sums];
  }

  #input(row, col) {
    return element("input", {
      ariaLabel: capitalised(placeOf({ row, col })),
      autocomplete: "off",
      spellcheck: false,
      inputMode: this.#options.inputMode,
      onfocus: ({ target }) => target.select(),
      oninput: ({ target }) => this.#options.onEdit([{ row, col, value: target.value }]),
      onkeydown: (event) => this.#press(event, row, col),
      onpaste: (event) => this.#paste(event, row, col),
    });
  }

  #press(event, row, col) {
    if (event.key === "Escape") return this.#options.exit.focus();
    const isChord = event.shiftKey || event.altKey || event.ctrlKey || event.metaKey;
    if (isChord || !(event.key in STEPS)) return;
    const [down, right] = STEPS[event.key];
    const { selectionStart, selectionEnd, value } = event.target;
    // Left and right move the caret until it is at that end of the cell.
    if ((right < 0 && selectionStart > 0) || (right > 0 && selectionEnd < value.length)) return;
    event.preventDefault();
    this.focus({ row: row + down, col: col + right });
  }

  // Copied cells spread from this one, as in a spreadsheet.
  #paste(event, top, left) {
    const text = event.clipboardData.getData("text");
    const rows = splitCopied(text, event.clipboardData.getData("text/html").includes("<table"));
    if (rows.flat().length < 2) return;
    event.preventDefault();
    const changes = cellsOf(rows).map(({ row, col, value }) => ({
      row: top + row,
      col: left + col,
      value,
    }));
    const inputOf = ({ row, col }) => this.#inputs[row]?.[col];
    const isOblong = rows.every(
      ({ length }) => length === rows[0].length && length !== rows.length,
    );
    const isPart = isOblong && changes.every(inputOf) && !WORDS_OR_BRACKETS.test(text);
    if (!isPart && this.#options.onPasteSquare) return this.#options.onPasteSquare(text);
    const editable = changes.filter((change) => inputOf(change)?.readOnly === false);
    if (editable.length) this.#options.onEdit(editable);
  }
}
