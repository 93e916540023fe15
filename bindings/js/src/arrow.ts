// Arrow's columns. Those of the type `Utf8` cross without a string for each cell.

import { Kind, lw_batch, lw_column, UTF8 } from "./abi.js";
import { type Cell, readColumn, type Value, writeColumn } from "./cells.js";
import { whole } from "./checks.js";
import type { Read } from "./layout.js";
import type { IntegerType } from "./numbers.js";
import type { Scope } from "./scope.js";

/** A column of text in Arrow's `Utf8` layout. A `Data<Utf8>` of `apache-arrow` is one. */
export interface ArrowColumn {
  readonly length: number;
  /** The UTF-8 of all the cells. */
  readonly values: Uint8Array;
  /** Cell `i` runs from `valueOffsets[i]` to `valueOffsets[i + 1]`. */
  readonly valueOffsets: Int32Array;
  /** Unless it is empty, a bit for each cell, which is 0 where it is null. */
  readonly nullBitmap?: Uint8Array;
  /** The bit of `nullBitmap` that belongs to the first cell. */
  readonly offset?: number;
}

interface ArrowType {
  readonly typeId: number;
  /** In a dictionary type, the type of its values. */
  readonly dictionary?: ArrowType;
}

/** A `Vector` of `apache-arrow`: text, integers, floats or booleans, or a dictionary of those. */
export interface ArrowVector extends Iterable<unknown> {
  readonly type: ArrowType;
  /** Its chunks. */
  readonly data: readonly unknown[];
}

type ColumnFields = Partial<Read<typeof lw_column>>;

// The types whose vectors iterate as cells. Those of dates and times iterate as counts of ticks.
const TYPE_IDS = { Null: 1, Int: 2, Float: 3, Utf8: 5, Bool: 6, LargeUtf8: 20, Utf8View: 24 };

const getBit = (bitmap: Uint8Array, index: number) => (bitmap[index >> 3] >> (index & 7)) & 1;

function clearBit(bitmap: Uint8Array, index: number): void {
  bitmap[index >> 3] &= ~(1 << (index & 7));
}

function checkChunk({ length, values, valueOffsets, nullBitmap, offset = 0 }: ArrowColumn): void {
  if (!(values instanceof Uint8Array && valueOffsets instanceof Int32Array)) {
    throw new TypeError("an Arrow column must be a vector, or one chunk of the type Utf8");
  }
  const bits = whole("length", length) + whole("offset", offset);
  if (valueOffsets.length <= length || (nullBitmap?.length && nullBitmap.length * 8 < bits)) {
    throw new RangeError(`an Arrow column's offsets or bitmap are too short for ${length} cells`);
  }
}

/** Concatenates `chunks` into one column, and appends the indices of its nulls to `nullRows`. */
function writeChunks(scope: Scope, chunks: ArrowColumn[], nullRows: number[]): ColumnFields {
  chunks.forEach(checkChunk);
  // A slice of a column shares the whole of its text, and needs only a part.
  const texts = chunks.map(({ values, valueOffsets, length }) =>
    values.subarray(valueOffsets[0], valueOffsets[length]),
  );
  const length = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  const byteCount = texts.reduce((sum, text) => sum + text.length, 0);
  const data = scope.allocate(byteCount);
  const offsets = scope.allocate((length + 1) * 4);
  const validity = scope.allocate(Math.ceil(length / 8));
  const { memory } = scope.engine;
  const ends = new Uint32Array(memory, offsets + 4, length);
  const bitmap = new Uint8Array(memory, validity, Math.ceil(length / 8)).fill(0xff);
  let firstRow = 0;
  let firstByte = 0;
  for (const [chunkIndex, { length, valueOffsets, nullBitmap, offset = 0 }] of chunks.entries()) {
    new Uint8Array(memory, data + firstByte).set(texts[chunkIndex]);
    const shift = firstByte - valueOffsets[0];
    for (let row = 0; row < length; row++) ends[firstRow + row] = valueOffsets[row + 1] + shift;
    for (let row = 0; nullBitmap?.length && row < length; row++) {
      if (getBit(nullBitmap, offset + row)) continue;
      clearBit(bitmap, firstRow + row);
      nullRows.push(firstRow + row);
    }
    firstRow += length;
    firstByte += texts[chunkIndex].length;
  }
  return { length, buffer: { data, length: byteCount, encoding: UTF8 }, offsets, validity };
}

function writeVector(scope: Scope, vector: ArrowVector, nullRows: number[]): ColumnFields {
  if (vector.type.typeId === TYPE_IDS.Utf8) {
    const chunks = (vector.data as ArrowColumn[]).filter((chunk) => chunk.length > 0);
    return writeChunks(scope, chunks, nullRows);
  }
  const { typeId } = vector.type.dictionary ?? vector.type;
  if (!Object.values(TYPE_IDS).includes(typeId)) {
    const names = Object.keys(TYPE_IDS).join(", ");
    throw new TypeError(`an Arrow vector's type must be one of ${names}, not the id ${typeId}`);
  }
  const cells = Array.from(vector) as Cell[];
  cells.forEach((cell, row) => cell === null && nullRows.push(row));
  return writeColumn(scope, cells, 0, cells.length);
}

/** Gives the address of an `lw_batch`, and the indices of the rows that have a null. */
export function writeArrow(
  scope: Scope,
  columns: readonly (ArrowColumn | ArrowVector)[],
): { batch: number; nullRows: number[] } {
  const nullRows: number[] = [];
  const written = columns.map((column) =>
    Symbol.iterator in column
      ? writeVector(scope, column, nullRows)
      : writeChunks(scope, [column], nullRows),
  );
  const batch = scope.put(lw_batch, {
    length: written.at(0)?.length,
    columns: scope.putAll(lw_column, written),
    column_count: columns.length,
  });
  return { batch, nullRows };
}

/** Copies an `lw_cells` out. A blank cell in one of `nullRows` is null. */
export function readArrow(
  scope: Scope,
  cells: number,
  nullRows: readonly number[],
  integerType: IntegerType,
): Required<ArrowColumn> {
  const column = scope.get(lw_column, "lw_cells_column", cells, UTF8);
  const { length } = column;
  const kinds = new Uint8Array(scope.engine.memory, column.kinds, length).slice();
  const nullBitmap = new Uint8Array(
    scope.engine.memory,
    column.validity,
    Math.ceil(length / 8),
  ).slice();
  for (const row of nullRows) if (kinds[row] === Kind.blank) clearBit(nullBitmap, row);
  let { buffer, offsets } = column;
  if (column.numbers && kinds.includes(Kind.number)) {
    // The engine's text for a number is for display, and may be rounded.
    const values = new Array<Value>(length);
    readColumn(scope, cells, values, 0, integerType);
    ({ buffer, offsets } = { ...column, ...writeColumn(scope, values, 0, length) });
  }
  const { memory } = scope.engine;
  return {
    length,
    values: new Uint8Array(memory, buffer.data, buffer.length).slice(),
    valueOffsets: new Int32Array(memory, offsets, length + 1).slice(),
    nullBitmap,
    offset: 0,
  };
}
