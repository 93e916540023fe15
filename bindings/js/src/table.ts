import { lw_batch, lw_column } from "./abi.js";
import { type Column, writeColumn } from "./cells.js";
import { whole } from "./checks.js";
import type { Scope } from "./scope.js";

/** Input columns of one length. */
export interface Table {
  readonly columns: readonly Column[];
  /** The names of the columns, for descriptions, prompts and saved programs. */
  readonly headers?: readonly string[];
  /** How many rows there are. Only a series, which has no columns, needs to say. */
  readonly length?: number;
}

/** One column, or several. */
export type Inputs = Column | Table;

export function tableOf(inputs: Inputs): Required<Table> {
  const table = Array.isArray(inputs) ? { columns: [inputs] } : (inputs as Table | undefined);
  if (!Array.isArray(table?.columns) || !table.columns.every(Array.isArray)) {
    throw new TypeError("the inputs must be an array of cells, or { columns: [array, ...] }");
  }
  const { columns, headers = [], length = columns.at(0)?.length ?? 0 }: Table = table;
  const uneven = columns.findIndex((column) => column.length !== length);
  if (uneven >= 0) {
    throw new RangeError(`column ${uneven} has ${columns[uneven].length} cells, not ${length}`);
  }
  return { columns, headers, length: whole("length", length) };
}

/** Gives the address of an `lw_batch` with the rows from `start` up to `end`. */
export function writeBatch(
  scope: Scope,
  table: Required<Table>,
  start: number = 0,
  end: number = table.length,
): number {
  const columns = table.columns.map((column) => writeColumn(scope, column, start, end));
  return scope.put(lw_batch, {
    length: end - start,
    columns: scope.putAll(lw_column, columns),
    column_count: columns.length,
    first_position: start,
  });
}
