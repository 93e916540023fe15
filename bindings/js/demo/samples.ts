// Tables to try. They are model-written, and the contacts in them are invented.

import type { Table } from "./protocol.js";

export interface Sample {
  readonly table: Table;
  /** The outputs of the first rows. */
  readonly examples: readonly string[];
}

function sample(names: string[], examples: string[], ...columns: string[][]): Sample {
  const table = { headers: names.slice(0, -1), columns, outputHeader: names[names.length - 1] };
  return { table, examples };
}

const AUTHORS = [
  "Jane Austen",
  "Chinua Achebe",
  "Franz Kafka",
  "Toni Morrison",
  "Selma Lagerlöf",
  "Italo Calvino",
  "Zora Neale Hurston",
  "Naguib Mahfouz",
  "Wisława Szymborska",
  "Jorge Luis Borges",
  "Émile Zola",
  "Clarice Lispector",
  "Yasunari Kawabata",
  "Louisa May Alcott",
  "Tove Jansson",
  "James Baldwin",
];
const FIRST = [
  "Marta",
  "Owen",
  "Priya",
  "Hugo",
  "Ida",
  "Caleb",
  "Nell",
  "Zoë",
  "Ravi",
  "Sonia",
  "Li",
];
const LAST = ["Quill", "Fenwick", "Dorran", "Kessler", "Moss", "Vega", "Roux", "Tolley", "Nair"];
const TEAMS = ["Sales", "Legal", "Design", "Support", "Finance", "Research", "Press"];

function cycle(length: number, cell: (row: number) => string): string[] {
  return Array.from({ length }, (_, row) => cell(row));
}

function contacts(length: number): string[] {
  return cycle(length, (row) => `${FIRST[row % FIRST.length]} ${LAST[row % LAST.length]}`);
}

function teams(length: number): string[] {
  return cycle(length, (row) => TEAMS[row % TEAMS.length]);
}

function date(row: number): string {
  return new Date(Date.UTC(2024, 2, 15 + 23 * row)).toISOString().slice(0, 10);
}

export const SAMPLES: Record<string, () => Sample> = {
  Names: () => sample(["Author", "Cited as"], [], [...AUTHORS]),
  "A slip": () =>
    sample(
      ["Author", "Cited as"],
      ["Austen, J.", "Achebe, C.", "Kafak, F.", "Morrison, T."],
      [...AUTHORS],
    ),
  "Two columns": () =>
    sample(["Name", "Team", "Address"], ["mquill@sales.example"], contacts(16), teams(16)),
  Dates: () => sample(["Shipped", "In words"], ["Friday, 15 March 2024"], cycle(16, date)),
  "100,000 rows": () =>
    sample(
      ["Name", "Order", "Label"],
      ["QUILL #40017"],
      contacts(100_000),
      cycle(100_000, (row) => `ORD-${40017 + 7 * row}-EU`),
    ),
};
