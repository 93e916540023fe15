// The table, what has been typed beside it, and the latest fill.

import type { Entry, Fill, Reply, Request, Table } from "./protocol.js";

export type CellState = "input" | "empty" | "example" | "slip" | "filled" | "unsure";

export class Sheet {
  table: Table = { headers: [], columns: [], outputHeader: "" };
  fill: Fill | undefined;
  /** Why there is no fill. */
  notice = "Loading…";
  /** Whether the worker owes a reply. */
  isBusy = false;

  readonly #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  readonly #changed: () => void;
  #examples = new Map<number, Entry>();
  #draft: { row: number; text: string } | undefined;
  #hasNewTable = false;
  #hasNewEntries = false;

  constructor(changed: () => void) {
    this.#changed = changed;
    this.#worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => this.#take(data));
    this.#worker.addEventListener("error", () =>
      this.#take({ notice: "The engine did not load." }),
    );
  }

  get height(): number {
    return this.table.columns.at(0)?.length ?? 0;
  }

  /** The index of the column to fill. */
  get output(): number {
    return this.table.columns.length;
  }

  load(table: Table, examples: readonly string[] = []): void {
    this.table = table;
    this.fill = this.#draft = undefined;
    this.notice = "Reading the table…";
    this.#examples = new Map(examples.map((text, row) => [row, { kind: "example", text }]));
    this.#hasNewTable = true;
    this.#request();
  }

  text(row: number, column: number): string {
    if (column < this.output) return this.table.columns[column][row];
    return this.#examples.get(row)?.text ?? this.suggestion(row);
  }

  suggestion(row: number): string {
    return this.fill?.text.slice(this.fill.offsets[row], this.fill.offsets[row + 1]) ?? "";
  }

  state(row: number, column: number): CellState {
    if (column < this.output) return "input";
    if (this.#examples.has(row)) {
      return this.fill?.suspects.some((suspect) => suspect.row === row) ? "slip" : "example";
    }
    if (!this.fill) return "empty";
    return this.fill.unsure.has(row) ? "unsure" : "filled";
  }

  /** Says what is being typed in a row of the output column. Empty text ends that. */
  draft(row: number, text: string): void {
    this.#draft = text === "" ? undefined : { row, text };
    this.#request();
  }

  set(row: number, column: number, text: string): void {
    if (column < this.output) {
      this.table.columns[column][row] = text;
      this.#hasNewTable = true;
    } else if (text === "") this.#examples.delete(row);
    else this.#examples.set(row, { kind: "example", text });
    this.draft(row, "");
  }

  /** Sets an example that a person has looked at twice, and so is no slip. */
  confirm(row: number, text: string): void {
    this.#examples.set(row, { kind: "confirmed", text });
    this.draft(row, "");
  }

  /** One request is out at a time, so keystrokes never queue up behind a slow search. */
  #request(): void {
    this.#hasNewEntries = this.isBusy;
    if (!this.isBusy) {
      const entries = new Map(this.#examples);
      if (this.#draft) {
        // A prefix only narrows what examples suggest, so the very first cell counts as it stands.
        entries.delete(this.#draft.row);
        const kind = entries.size === 0 ? "example" : "prefix";
        entries.set(this.#draft.row, { kind, text: this.#draft.text });
      }
      const request: Request = { table: this.#hasNewTable ? this.table : undefined, entries };
      this.#worker.postMessage(request);
      this.#hasNewTable = false;
      this.isBusy = true;
    }
    this.#changed();
  }

  #take(reply: Reply): void {
    this.isBusy = false;
    if (!this.#hasNewTable) {
      this.fill = "fill" in reply ? reply.fill : undefined;
      this.notice = "notice" in reply ? reply.notice : "";
    }
    if (this.#hasNewEntries) this.#request();
    else this.#changed();
  }
}
