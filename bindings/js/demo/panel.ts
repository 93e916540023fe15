// The side panel: the slip, the question, the doubt, the rule and the formula.

import { byId, element } from "./dom.js";
import type { Grid } from "./grid.js";
import type { Fill } from "./protocol.js";
import type { Sheet } from "./sheet.js";

const MOST_CHOICES = 3;
const LEAST_WEIGHT = 0.03;

export class Panel {
  readonly #sheet: Sheet;
  readonly #grid: Grid;
  #shown: Fill | undefined;

  constructor(sheet: Sheet, grid: Grid) {
    this.#sheet = sheet;
    this.#grid = grid;
  }

  render(): void {
    const { fill, notice, height, isBusy } = this.#sheet;
    const doubt = fill?.unsure.get(this.#grid.row);
    byId("status").ariaBusy = String(isBusy);
    setText("status", fill ? summary(fill, height) : capitalise(notice));
    show("doubt", doubt && fill?.reasons[doubt]);
    // Buttons that were made afresh would lose the keyboard's focus.
    if (fill === this.#shown) return;
    this.#shown = fill;
    show("rule", fill?.description);
    byId("formula").hidden = !fill;
    setText("formula-text", fill?.formula ?? "");
    setText("formula-note", capitalise(fill?.formulaNote ?? ""));
    this.#renderSlip(fill?.suspects.at(0));
    this.#renderQuestion(fill?.question);
  }

  #renderSlip(suspect: Fill["suspects"][number] | undefined): void {
    if (!suspect) return show("slip", undefined);
    const [row, typed, expected] = [suspect.row, String(suspect.typed), suspect.expected];
    show("slip", `Row ${row + 1} has “${typed}”, which does not fit the other examples.`);
    byId("slip-choices").replaceChildren(
      expected === null ? "" : this.#answer(row, String(expected), `Make it “${expected}”`),
      this.#answer(row, typed, "Keep it"),
    );
  }

  #renderQuestion(question: Fill["question"] | undefined): void {
    if (!question) return show("question", undefined);
    const { row, choices } = question;
    const inputs = this.#sheet.table.columns.map((column) => `“${column[row]}”`).join(", ");
    show("question", `What should row ${row + 1}, ${inputs}, give?`);
    const offered = choices
      .filter(({ value, weight }) => value !== null && weight >= LEAST_WEIGHT)
      .slice(0, MOST_CHOICES);
    const goThere = () => this.#grid.moveTo(row, this.#sheet.output);
    byId("question-choices").replaceChildren(
      ...offered.map(({ value, weight }) => {
        const share = element("small", {}, `${Math.round(weight * 100)}%`);
        return this.#answer(row, String(value), String(value) || "Nothing", share);
      }),
      element("button", { onclick: goThere }, "Type it…"),
    );
  }

  #answer(row: number, text: string, ...label: (Node | string)[]): HTMLElement {
    const onclick = () => {
      this.#sheet.confirm(row, text);
      this.#grid.moveTo(row, this.#sheet.output);
    };
    return element("button", { onclick }, ...label);
  }
}

function summary({ milliseconds, unsure }: Fill, rows: number): string {
  const [all, marked] = [rows, unsure.size].map((count) => count.toLocaleString("en"));
  return `${all} rows in ${Math.ceil(milliseconds)} ms, ${unsure.size ? marked : "none"} unsure`;
}

function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A screen reader would read a status out again, even if its text were the same. */
function setText(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function show(section: string, text: string | undefined): void {
  byId(section).hidden = !text;
  setText(`${section}-text`, capitalise(text ?? ""));
}
