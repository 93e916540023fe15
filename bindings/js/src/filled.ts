// What a fill gives, copied out of the engine as plain data.

import { DOUBTS, lw_choice, lw_choices, lw_marks, lw_summary, lw_suspect, STOPS } from "./abi.js";
import { readCell, readColumn, type Value } from "./cells.js";
import type { Engine, Progress } from "./engine.js";
import type { Message } from "./error.js";
import type { IntegerType } from "./numbers.js";
import { Program } from "./program.js";
import { Scope } from "./scope.js";

/** Why a cell should be marked. `explainDoubt` puts it into words. */
export type Doubt = NonNullable<(typeof DOUBTS)[number]>;

/** A value that some of the programs that fit the examples give on a row. */
export interface Choice {
  readonly value: Value;
  /** Their share of the weight, from 0 to 1. */
  readonly weight: number;
  /** What the heaviest of them does. */
  readonly description: Message | null;
}

/** What should this row's output be? */
export interface Question {
  readonly row: number;
  /** Heaviest first. The right value may be missing. */
  readonly choices: readonly Choice[];
}

/** An example that looks mistyped. The column is filled from the others. */
export interface Suspect {
  readonly row: number;
  readonly typed: Value;
  readonly expected: Value;
  readonly message: Message;
}

/** A filled column, and how far to trust it. */
export interface Filled {
  /** A value for each row. An example stays as it was typed. */
  readonly values: Value[];
  /** For each row, the chance that its value is right. */
  readonly confidences: Float32Array;
  /** The rows to mark, from the top, each with the reason. */
  readonly unsure: ReadonlyMap<number, Doubt>;
  /** The question that would settle most, if one is worth asking. */
  readonly question: Question | null;
  readonly suspects: readonly Suspect[];
  readonly program: Program;
  /** Whether it is good enough to show a person who has not asked for it. */
  readonly worthOffering: boolean;
  /** Why the search ended. Whatever the reason, this is the best that it found. */
  readonly stop: (typeof STOPS)[number];
  readonly spent: Progress;
}

/** Gives a reason for doubt in words. */
export function explainDoubt(doubt: Doubt): Message {
  return new Scope().run((scope) =>
    scope.engine.readMessage(
      scope.make("lw_doubt_message", "lw_message_free", DOUBTS.indexOf(doubt)),
    ),
  );
}

export function readChoices(engine: Engine, at: number, integerType: IntegerType): Question {
  const { id, choices, choice_count } = engine.read(lw_choices, at);
  return {
    row: id,
    choices: engine.readArray(lw_choice, choices, choice_count).map((choice) => ({
      value: readCell(engine, choice.value, integerType),
      weight: choice.weight,
      description: engine.readOptionalMessage(choice.rule.description),
    })),
  };
}

export function readFilled(
  scope: Scope,
  cells: number,
  result: number,
  question: number,
  integerType: IntegerType,
): Filled {
  const { engine } = scope;
  const at = scope.make("lw_result_summary", "lw_summary_free", result);
  const { suspects, suspect_count, worth_offering, stop, spent } = engine.read(lw_summary, at);
  const program = scope.make("lw_result_program", "lw_program_free", result);
  const choices = question && scope.make("lw_question_choices", "lw_choices_free", question);
  return {
    ...readMarkedCells(scope, cells, integerType),
    question: choices ? readChoices(engine, choices, integerType) : null,
    suspects: engine.readArray(lw_suspect, suspects, suspect_count).map((suspect) => ({
      row: suspect.id,
      typed: readCell(engine, suspect.typed, integerType),
      expected: readCell(engine, suspect.expected, integerType),
      message: engine.readMessage(suspect.message),
    })),
    program: Program.load(scope.makeString("lw_program_save", program), { integerType }),
    worthOffering: worth_offering,
    stop: STOPS[stop],
    spent,
  };
}

function readMarkedCells(
  scope: Scope,
  cells: number,
  integerType: IntegerType,
): Pick<Filled, "values" | "confidences" | "unsure"> {
  const marks = scope.get(lw_marks, "lw_cells_marks", cells);
  const { memory } = scope.engine;
  const confidences = new Float32Array(memory, marks.confidences, marks.length).slice();
  const unsure = new Map<number, Doubt>();
  new Uint8Array(memory, marks.doubts, marks.length).forEach((number, row) => {
    const doubt = DOUBTS[number];
    if (doubt) unsure.set(row, doubt);
  });
  const values = new Array<Value>(marks.length);
  readColumn(scope, cells, values, 0, integerType);
  return { values, confidences, unsure };
}
