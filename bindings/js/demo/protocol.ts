// What passes between the page and the worker that runs the engine.

import type { Doubt, Question, Suspect } from "likewise";

export interface Table {
  readonly headers: readonly string[];
  readonly columns: readonly string[][];
  readonly outputHeader: string;
}

/** What has been typed in a cell of the output column. */
export interface Entry {
  readonly kind: "example" | "confirmed" | "prefix";
  readonly text: string;
}

export interface Request {
  /** Left out unless it has changed, since it takes a while to copy. */
  readonly table?: Table;
  readonly entries: ReadonlyMap<number, Entry>;
}

export interface Fill {
  /** All the cells in one string, which crosses far faster than an array of them. */
  readonly text: string;
  readonly offsets: Uint32Array;
  readonly unsure: ReadonlyMap<number, Doubt>;
  readonly reasons: Partial<Record<Doubt, string>>;
  readonly question: Question | null;
  readonly suspects: readonly Suspect[];
  readonly description: string;
  readonly formula: string;
  readonly formulaNote: string;
  readonly milliseconds: number;
}

export type Reply = { readonly fill: Fill } | { readonly notice: string };
