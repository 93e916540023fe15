import { DIALECTS, lw_details, lw_spreadsheet, lw_text } from "./abi.js";
import { type ArrowColumn, type ArrowVector, readArrow, writeArrow } from "./arrow.js";
import { readColumn, type Value } from "./cells.js";
import { numberOf, whole } from "./checks.js";
import type { Message } from "./error.js";
import { u32 } from "./layout.js";
import { INTEGER_TYPES, type IntegerType } from "./numbers.js";
import { Scope } from "./scope.js";
import { type Inputs, tableOf, writeBatch } from "./table.js";

/** Few enough to stay in the processor's cache. WebAssembly never gives memory back, either. */
const BATCH_ROWS = 4096;

/** The spreadsheet that a formula is for, and where the row lies in it. */
export interface Spreadsheet {
  /** The default is `excel`. */
  readonly dialect?: (typeof DIALECTS)[number];
  /** The sheet's number for the table's first row. The default is 2. */
  readonly firstRow?: number;
  /** How to refer to each input, such as `C5` or `[@Name]`. The default is `A2`, `B2` and so on. */
  readonly references?: readonly string[];
  /** What goes between arguments. */
  readonly separator?: "," | ";";
  /** Whether it reads and shows `1,5` for one and a half. */
  readonly decimalComma?: boolean;
  /** Whether its `TEXT` takes codes, or gives names, in a language other than English. */
  readonly localised?: boolean;
}

/** A learned program. It holds nothing inside the engine, so there is nothing to free. */
export class Program {
  readonly #saved: string;
  /** The program as an s-expression. */
  readonly expression: string;
  /** What it does in plain words. */
  readonly description: Message | null;
  /** How many input columns a table must have. */
  readonly width: number;
  /** The input columns that it reads. */
  readonly columns: readonly number[];
  /** The names of the columns that it was learned on, if they had any. */
  readonly headers: readonly string[];
  /** The type of its integer outputs, which follows the examples. `save` does not keep it. */
  readonly integerType: IntegerType;

  private constructor(scope: Scope, saved: string, integerType: IntegerType) {
    this.#saved = saved;
    this.integerType = INTEGER_TYPES[numberOf("integerType", INTEGER_TYPES, integerType)];
    const { engine } = scope;
    const at = scope.make("lw_program_details", "lw_details_free", this.#handle(scope));
    const details = engine.read(lw_details, at);
    const headers = engine.readArray(lw_text, details.headers, details.header_count);
    this.expression = engine.readText(details.expression);
    this.description = engine.readOptionalMessage(details.description);
    this.width = details.width;
    this.columns = engine.readArray(u32, details.columns, details.column_count);
    this.headers = headers.map((header) => engine.readText(header));
  }

  /** Reads what `save` wrote, here or in any other binding. */
  static load(saved: string, options?: { readonly integerType?: IntegerType }): Program {
    return new Scope().run((scope) => new Program(scope, saved, options?.integerType ?? "exact"));
  }

  /** Gives the program as readable text, which this and every later release can load. */
  save(): string {
    return this.#saved;
  }

  /** Has `JSON.stringify` write the saved text. */
  toJSON(): string {
    return this.#saved;
  }

  /** Gives a value for each row. The columns must be in the order that it was learned on. */
  apply(inputs: Inputs): Value[] {
    const table = tableOf(inputs);
    const values = new Array<Value>(table.length);
    new Scope().run((scope) => {
      const program = this.#handle(scope);
      const cells = scope.make("lw_cells_new", "lw_cells_free");
      for (let start = 0; start < table.length; start += BATCH_ROWS) {
        new Scope().run((batch) => {
          const rows = writeBatch(batch, table, start, Math.min(start + BATCH_ROWS, table.length));
          batch.call("lw_program_apply", program, rows, cells);
          readColumn(batch, cells, values, start, this.integerType);
        });
      }
    });
    return values;
  }

  /**
   * Like `apply`, but on Arrow's columns, and gives text. A cell is null where the program does not
   * apply, and where it is blank in a row that has a null.
   */
  applyArrow(...columns: readonly (ArrowColumn | ArrowVector)[]): Required<ArrowColumn> {
    return new Scope().run((scope) => {
      const cells = scope.make("lw_cells_new", "lw_cells_free");
      const { batch, nullRows } = writeArrow(scope, columns);
      scope.call("lw_program_apply", this.#handle(scope), batch, cells);
      return readArrow(scope, cells, nullRows, this.integerType);
    });
  }

  /**
   * Gives the program as a spreadsheet formula, checked to give the same text on `inputs`. Where
   * there is none, it throws a `LikewiseError` whose status is `unsupported`.
   */
  formula(inputs: Inputs, spreadsheet: Spreadsheet = {}): string {
    const { dialect, firstRow = 0, references = [], separator } = spreadsheet;
    return new Scope().run((scope) => {
      const target = scope.put(lw_spreadsheet, {
        dialect: numberOf("dialect", DIALECTS, dialect),
        first_row: whole("firstRow", firstRow),
        references: scope.putTexts(...references),
        reference_count: references.length,
        separator: separator?.codePointAt(0),
        decimal_comma: spreadsheet.decimalComma ? 1 : 0,
        is_localised: spreadsheet.localised ? 1 : 0,
      });
      const rows = writeBatch(scope, tableOf(inputs));
      return scope.makeString("lw_program_formula", this.#handle(scope), target, rows);
    });
  }

  #handle(scope: Scope): number {
    return scope.make("lw_program_load", "lw_program_free", 0, scope.putTexts(this.#saved));
  }
}
