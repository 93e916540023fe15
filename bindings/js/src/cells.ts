// Cells and whole columns, on their way into the engine and out of it.

import { Kind, type lw_cell, lw_column, UTF8 } from "./abi.js";
import type { Engine } from "./engine.js";
import type { Read } from "./layout.js";
import { fitsNumberCell, type IntegerType, readNumber, readText } from "./numbers.js";
import type { Scope } from "./scope.js";

/** An output. It is `null` where the program does not apply, and `""` where it gives a blank. */
export type Value = string | number | bigint | boolean | null;

/** An input or an example. `null`, `undefined`, `NaN` and `""` are blank. */
export type Cell = Value | undefined;

/** The cells of a column, from the top. */
export type Column = readonly Cell[];

function kindOf(cell: Cell): number {
  if (typeof cell === "string") return cell === "" ? Kind.blank : Kind.text;
  if (cell === null || cell === undefined || Number.isNaN(cell)) return Kind.blank;
  if (typeof cell === "number") return Number.isFinite(cell) ? Kind.number : Kind.error;
  if (typeof cell === "bigint") return fitsNumberCell(cell) ? Kind.number : Kind.text;
  if (typeof cell === "boolean") return Kind.boolean;
  const type = Object.prototype.toString.call(cell).slice("[object ".length, -1);
  throw new TypeError(
    `a cell must be a string, a number, a bigint, a boolean or null, not of type ${type}`,
  );
}

function textOf(cell: Cell): string {
  if (typeof cell === "string") return cell;
  return kindOf(cell) === Kind.blank ? "" : String(cell).toUpperCase();
}

function numberOf(cell: Cell): number {
  return kindOf(cell) === Kind.text ? 0 : Number(cell) || 0;
}

function valueOf(kind: number, text: string, number: number, integerType: IntegerType): Value {
  if (kind === Kind.error) return null;
  if (kind === Kind.number) return readNumber(text, number, integerType);
  return kind === Kind.boolean ? number !== 0 : readText(text, integerType);
}

export function writeCell(scope: Scope, cell: Cell): Read<typeof lw_cell> {
  return { kind: kindOf(cell), text: scope.text(textOf(cell)), number: numberOf(cell) };
}

export function readCell(
  engine: Engine,
  { kind, text, number }: Read<typeof lw_cell>,
  integerType: IntegerType,
): Value {
  return valueOf(kind, engine.readText(text), number, integerType);
}

/** Copies the cells from `start` up to `end` into one buffer, with offsets. */
export function writeColumn(
  scope: Scope,
  column: Column,
  start: number,
  end: number,
): Partial<Read<typeof lw_column>> {
  const length = end - start;
  let size = 0;
  let isTyped = false;
  for (let row = start; row < end; row++) {
    const cell = column[row];
    size += textOf(cell).length;
    isTyped ||= typeof cell === "number" || typeof cell === "bigint" || typeof cell === "boolean";
  }

  const data = scope.allocate(size * 3);
  const offsets = scope.allocate((length + 1) * 4);
  const bytes = new Uint8Array(scope.engine.memory, data, size * 3);
  const ends = new Uint32Array(scope.engine.memory, offsets + 4, length);
  let written = 0;
  for (let row = start; row < end; row++) {
    written = encode(textOf(column[row]), bytes, written);
    ends[row - start] = written;
  }
  const texts = { length, offsets, buffer: { data, length: written, encoding: UTF8 } };
  return isTyped ? { ...texts, ...writeTypes(scope, column.slice(start, end)) } : texts;
}

/**
 * Writes `text` as UTF-8 from `to` on, and gives its end. `TextEncoder` is slower on short texts,
 * and would hide a lone surrogate, which here becomes bytes that the engine refuses.
 */
function encode(text: string, bytes: Uint8Array, to: number): number {
  for (let at = 0; at < text.length; at++) {
    let code = text.charCodeAt(at);
    if (code < 0x80) {
      bytes[to++] = code;
      continue;
    }
    code = text.codePointAt(at) ?? code;
    let more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    if (more === 3) at++;
    bytes[to++] = (0xff80 >> more) | (code >> (6 * more));
    while (more-- > 0) bytes[to++] = 0x80 | ((code >> (6 * more)) & 0x3f);
  }
  return to;
}

/** Offsets into UTF-8, as offsets into the string that it decodes to. */
function inUnits(offsets: Uint32Array, bytes: Uint8Array): Uint32Array {
  const converted = new Uint32Array(offsets.length);
  for (let row = 1, at = 0, units = 0; row < offsets.length; row++) {
    for (const end = offsets[row]; at < end; at++) {
      const byte = bytes[at];
      units += byte < 0x80 ? 1 : byte < 0xc0 ? 0 : byte < 0xf0 ? 1 : 2;
    }
    converted[row] = units;
  }
  return converted;
}

function writeTypes(scope: Scope, cells: Column): { kinds: number; numbers: number } {
  const kinds = scope.allocate(cells.length);
  const numbers = scope.allocate(cells.length * 8);
  new Uint8Array(scope.engine.memory, kinds).set(Array.from(cells, kindOf));
  new Float64Array(scope.engine.memory, numbers).set(Array.from(cells, numberOf));
  return { kinds, numbers };
}

/** Copies an `lw_cells` into `values`, from `start` on. */
export function readColumn(
  scope: Scope,
  cells: number,
  values: Value[],
  start: number,
  integerType: IntegerType,
): void {
  // The text is decoded once, and then sliced.
  const column = scope.get(lw_column, "lw_cells_column", cells, UTF8);
  const { memory } = scope.engine;
  const text = scope.engine.readText(column.buffer);
  const bytes = new Uint8Array(memory, column.buffer.data, column.buffer.length);
  const ends = new Uint32Array(memory, column.offsets, column.length + 1);
  const offsets = text.length === bytes.length ? ends : inUnits(ends, bytes);
  const kinds = new Uint8Array(memory, column.kinds, column.length);
  const numbers = column.numbers ? new Float64Array(memory, column.numbers, column.length) : null;
  for (let row = 0; row < kinds.length; row++) {
    const cell = text.slice(offsets[row], offsets[row + 1]);
    values[start + row] = valueOf(kinds[row], cell, numbers ? numbers[row] : 0, integerType);
  }
}
