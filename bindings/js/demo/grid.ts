// The grid. Only the rows in view are in the page, and one input lies over the active cell.

import { byId, element } from "./dom.js";
import type { Sheet } from "./sheet.js";

const ROW_HEIGHT = 32;
const SPARE_ROWS = 8;

export class Grid {
  row = 0;
  column = 0;

  readonly #scroller = byId("sheet");
  readonly #head = byId("head");
  readonly #rows = byId("rows");
  readonly #editor = byId<HTMLInputElement>("editor");
  readonly #sheet: Sheet;
  readonly #moved: () => void;
  #isEditing = false;

  constructor(sheet: Sheet, moved: () => void) {
    this.#sheet = sheet;
    this.#moved = moved;
    this.#scroller.style.setProperty("--row-height", `${ROW_HEIGHT}px`);
    this.#scroller.addEventListener("scroll", () => this.render());
    new ResizeObserver(() => this.render()).observe(this.#scroller);
    this.#rows.addEventListener("mousedown", (event) => this.#click(event));
    this.#editor.addEventListener("dblclick", () => this.#editInPlace());
    this.#editor.addEventListener("input", () => this.#edit(this.#editor.value));
    // A dialog that closes hands back the focus without the caret, and typing would go nowhere.
    this.#editor.addEventListener("focus", () => this.#editor.select());
    this.#editor.addEventListener("blur", () => this.#commit());
    this.#editor.addEventListener("keydown", (event) => {
      if (!event.isComposing && this.#press(event)) event.preventDefault();
    });
  }

  /** Lays out a new table, with the cursor on a row of its output column. */
  reset(row: number): void {
    const { table, height, output } = this.#sheet;
    const names = ["", ...table.headers, table.outputHeader];
    this.#head.replaceChildren(
      ...names.map((name) => element("div", { role: "columnheader" }, name)),
    );
    this.#scroller.style.setProperty("--columns", String(output + 1));
    this.#rows.style.height = `${height * ROW_HEIGHT}px`;
    byId("grid").ariaRowCount = String(height + 1);
    this.#endEdit();
    this.#scroller.scrollTop = 0;
    this.moveTo(row, output);
  }

  moveTo(row: number, column: number): void {
    this.#commit();
    this.row = Math.max(0, Math.min(row, this.#sheet.height - 1));
    this.column = Math.max(0, Math.min(column, this.#sheet.output));
    this.#placeEditor();
    this.#editor.focus({ preventScroll: true });
    this.#editor.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#moved();
  }

  render(): void {
    const { scrollTop, clientHeight } = this.#scroller;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const last = Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
    const length = Math.min(last, this.#sheet.height) - first;
    this.#rows.replaceChildren(...Array.from({ length }, (_, at) => this.#renderRow(first + at)));
    this.#placeEditor();
  }

  #renderRow(row: number): HTMLElement {
    const length = this.#sheet.output + 1;
    const cells = Array.from({ length }, (_, column) => this.#renderCell(row, column));
    const number = element("div", { role: "rowheader" }, String(row + 1));
    const made = element("div", { role: "row", ariaRowIndex: String(row + 2) }, number, ...cells);
    made.style.top = `${row * ROW_HEIGHT}px`;
    return made;
  }

  #renderCell(row: number, column: number): HTMLElement {
    const isEdited = this.#isEditing && row === this.row && column === this.column;
    const className = isEdited ? "completion" : this.#sheet.state(row, column);
    const text = isEdited ? this.#completion() : this.#sheet.text(row, column);
    const cell = element("div", { role: "gridcell", className }, text);
    Object.assign(cell.dataset, { row, column });
    return cell;
  }

  #placeEditor(): void {
    const heading = this.#head.children.item(this.column + 1) as HTMLElement | null;
    if (!heading) return;
    const { style } = this.#editor;
    style.top = `${(this.row + 1) * ROW_HEIGHT}px`;
    style.left = `${heading.offsetLeft}px`;
    style.width = `${heading.offsetWidth - 1}px`;
    const [text, state] = [this.#text(), this.#sheet.state(this.row, this.column)];
    this.#editor.ariaLabel = `${heading.textContent}, row ${this.row + 1}, ${state}: ${text}`;
  }

  #text(): string {
    return this.#sheet.text(this.row, this.column);
  }

  /** The whole of the cell whose start is being typed, if the engine has one. */
  #completion(): string {
    const suggestion = this.column === this.#sheet.output ? this.#sheet.suggestion(this.row) : "";
    const draft = this.#editor.value;
    return suggestion !== draft && suggestion.startsWith(draft) ? suggestion : "";
  }

  #click(event: MouseEvent): void {
    event.preventDefault();
    const { row, column } = (event.target as HTMLElement).dataset;
    if (row && column) this.moveTo(Number(row), Number(column));
  }

  /** Returns whether the key was ours. */
  #press({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const far = ctrlKey || metaKey ? Infinity : 1;
    const page = Math.floor(this.#scroller.clientHeight / ROW_HEIGHT) - 1;
    const move = (down: number, right: number) => () =>
      this.moveTo(this.row + down, this.column + right);
    const clear = () => this.#sheet.set(this.row, this.column, "");
    const completion = this.#completion();
    const canComplete = completion && this.#editor.selectionStart === this.#editor.value.length;
    const actions: Record<string, (() => void) | undefined> = {
      Enter: move(1, 0),
      ArrowDown: move(far, 0),
      ArrowUp: move(-far, 0),
      PageDown: move(page, 0),
      PageUp: move(-page, 0),
      ...(this.#isEditing
        ? {
            Escape: () => this.#cancel(),
            ArrowRight: canComplete ? () => this.#edit(completion) : undefined,
          }
        : {
            ArrowLeft: move(0, -far),
            ArrowRight: move(0, far),
            Home: move(-Infinity, 0),
            End: move(Infinity, 0),
            F2: () => this.#editInPlace(),
            F8: () => this.#moveToUnsure(),
            Delete: clear,
            Backspace: clear,
          }),
    };
    actions[key]?.();
    return actions[key] !== undefined;
  }

  #moveToUnsure(): void {
    const rows = [...(this.#sheet.fill?.unsure.keys() ?? [])];
    this.moveTo(rows.find((row) => row > this.row) ?? rows.at(0) ?? this.row, this.#sheet.output);
  }

  #editInPlace(): void {
    if (!this.#isEditing) this.#edit(this.#text());
  }

  #edit(text: string): void {
    this.#isEditing = true;
    this.#editor.classList.add("editing");
    if (this.#editor.value !== text) this.#editor.value = text;
    if (this.column === this.#sheet.output) this.#sheet.draft(this.row, text);
    else this.render();
  }

  #commit(): void {
    if (this.#isEditing) this.#sheet.set(this.row, this.column, this.#endEdit());
  }

  #cancel(): void {
    this.#endEdit();
    this.#sheet.draft(this.row, "");
  }

  #endEdit(): string {
    const text = this.#editor.value;
    this.#isEditing = false;
    this.#editor.classList.remove("editing");
    this.#editor.value = "";
    return text;
  }
}
