// Tables that are pasted in, and the column that is copied out.

import Papa from "papaparse";

import { byId } from "./dom.js";
import type { Table } from "./protocol.js";

/** Any taller, and the grid would pass the height that browsers allow an element. */
const MOST_ROWS = 500_000;
const MOST_COLUMNS = 26;

/** What a spreadsheet would run when it is pasted there. A signed number is harmless. */
const FORMULA = /^[=@\t\r]|^[+-](?![\d.,]+$)/;

export function setUpPasting(load: (table: Table) => void): void {
  const dialog = byId<HTMLDialogElement>("import");
  const area = byId<HTMLTextAreaElement>("import-text");
  // A textarea takes many seconds to lay out a large table, so it is shown only the start.
  let unabridged: string | undefined;

  const open = (text: string) => {
    const preview = text.split("\n", 200).join("\n");
    area.readOnly = preview !== text;
    area.value = area.readOnly ? `${preview}\n…` : text;
    unabridged = area.readOnly ? text : undefined;
    byId("import-error").textContent = "";
    if (!dialog.open) dialog.showModal();
  };
  byId("paste").addEventListener("click", () => open(""));
  byId("import-cancel").addEventListener("click", () => dialog.close());
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\n]/.test(text.trimEnd())) return;
    event.preventDefault();
    open(text);
  });
  byId("import-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const separator = byId<HTMLSelectElement>("import-separator").value;
    const hasHeaders = byId<HTMLInputElement>("import-headers").checked;
    const table = parse(unabridged ?? area.value, separator, hasHeaders);
    if (typeof table === "string") {
      byId("import-error").textContent = table;
    } else {
      dialog.close();
      load(table);
    }
  });
}

/** Gives the table, or what is wrong with it. Empty rows stay, so that the column lines up. */
function parse(text: string, delimiter: string, hasHeaders: boolean): Table | string {
  const { data: rows, errors } = Papa.parse<string[]>(text.replace(/[\r\n]+$/, ""), { delimiter });
  if (errors.length > 0) return `Line ${(errors[0].row ?? 0) + 1}: ${errors[0].message}.`;
  const length = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const names = hasHeaders ? rows.shift() : undefined;
  if (rows.length === 0) return "The table has no rows.";
  if (rows.length > MOST_ROWS || length > MOST_COLUMNS) {
    return `This page takes ${MOST_ROWS.toLocaleString("en")} rows and ${MOST_COLUMNS} columns at most.`;
  }
  return {
    headers: Array.from({ length }, (_, at) => names?.[at] || String.fromCharCode(65 + at)),
    columns: Array.from({ length }, (_, at) => rows.map((row) => row[at] ?? "")),
    outputHeader: "Result",
  };
}

export function copyColumn(cells: readonly string[]): Promise<void> {
  const rows = cells.map((cell) => [cell]);
  const text = Papa.unparse(rows, { delimiter: "\t", newline: "\n", escapeFormulae: FORMULA });
  return navigator.clipboard.writeText(text);
}
