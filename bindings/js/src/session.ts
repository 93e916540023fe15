import { AnswerKind, lw_answer, lw_cell, lw_column } from "./abi.js";
import { type Cell, type Column, writeCell, writeColumn } from "./cells.js";
import { whole } from "./checks.js";
import type { Call, Poll } from "./engine.js";
import { failure } from "./error.js";
import { type Choice, type Filled, readChoices, readFilled } from "./filled.js";
import { inferIntegerType, type IntegerType } from "./numbers.js";
import { type Options, writeConventions, writeOptions } from "./options.js";
import { type ProposalRequest, readReviews, type Review, writeRequest } from "./proposals.js";
import { Scope } from "./scope.js";
import { type Inputs, type Table, tableOf, writeBatch } from "./table.js";

/**
 * The index of the choice that a person picked, a value that they gave, a language model's whole
 * reply, or `"skip"` not to be asked about the row again.
 */
export type Answer =
  { readonly choice: number } | { readonly value: Cell } | { readonly model: string } | "skip";

const abandoned = new FinalizationRegistry<Scope[]>((scopes) => {
  for (const scope of scopes) scope.free();
});

/**
 * A table, and what is known about the column to fill. Rows count from 0.
 *
 * It keeps a copy of the table inside the engine. `free` releases that at once; otherwise the
 * garbage collector does, at a time of its choosing.
 */
export class Session {
  readonly #lasting = new Scope();
  /** Owns the result and the question of the latest fill. */
  readonly #latest = new Scope();
  readonly #length: number;
  /** The examples that are numbers, by row. They determine the type of the outputs. */
  readonly #numberExamples = new Map<number, number | bigint>();
  #integerType: IntegerType = "exact";
  #handle = 0;
  #rows = 0;
  #result = 0;
  #question = 0;
  #questionRow = 0;
  #isBusy = false;

  constructor(inputs: Inputs, options: Options = {}) {
    const table = tableOf(inputs);
    this.#length = table.length;
    try {
      new Scope().run((scope) => this.#open(scope, table, options));
    } catch (error) {
      this.#lasting.free();
      throw error;
    }
    abandoned.register(this, [this.#latest, this.#lasting]);
  }

  /** Says what a row should give, in place of anything known about it. */
  setExample(row: number, output: Cell): void {
    this.#use((scope) => {
      const cell = scope.put(lw_cell, writeCell(scope, output));
      scope.call("lw_session_set_example", this.#handle, this.#rows, this.#index(row), cell);
      this.#recordExample(row, output);
    });
  }

  /** Takes each cell that is not blank as the example for its row. The column may end early. */
  setExamples(outputs: Column): void {
    if (!Array.isArray(outputs)) throw new TypeError("the examples must be an array of cells");
    this.#use((scope) => {
      const column = scope.put(lw_column, writeColumn(scope, outputs, 0, outputs.length));
      scope.call("lw_session_set_examples", this.#handle, this.#rows, column);
      outputs.forEach((output: Cell, row) => this.#recordExample(row, output));
    });
  }

  /** Says that a person has vouched for a row's example, so it is no slip. */
  confirm(row: number): void {
    this.#callOnRow("lw_session_confirm_example", row);
  }

  /** Says how the cell that is being typed begins, in place of anything known about its row. */
  setPrefix(row: number, prefix: string): void {
    this.#use((scope) => {
      const text = scope.putTexts(prefix);
      scope.call("lw_session_set_prefix", this.#handle, this.#rows, this.#index(row), text);
      this.#numberExamples.delete(row);
    });
  }

  /** Takes back a row's example, answer or prefix, if it has one. */
  retract(row: number): void {
    this.#callOnRow("lw_session_retract", row);
    this.#numberExamples.delete(row);
  }

  /**
   * Learns, and fills every row. It throws a `LikewiseError` if there is no example, if two
   * contradict each other, or if it finds no program; the session stays usable.
   */
  fill(poll?: Poll): Filled {
    return this.#use((scope) => {
      const latest = this.#latest;
      latest.free();
      this.#result = this.#question = 0;
      const cells = scope.make("lw_cells_new", "lw_cells_free");
      this.#result = scope.engine.polling(poll, (polled) =>
        latest.make(
          "lw_session_fill",
          "lw_result_free",
          this.#handle,
          this.#rows,
          polled,
          0,
          cells,
        ),
      );
      this.#question = latest.make("lw_result_question", "lw_question_free", this.#result);
      this.#integerType = inferIntegerType([...this.#numberExamples.values()]);
      const filled = readFilled(scope, cells, this.#result, this.#question, this.#integerType);
      this.#questionRow = filled.question?.row ?? 0;
      return filled;
    });
  }

  /** Gives the values that the programs of the latest fill have on a row, heaviest first. */
  alternatives(row: number): readonly Choice[] {
    return this.#use((scope) => {
      if (this.#result === 0) throw new TypeError("there are no alternatives before a fill");
      const args = [this.#result, this.#rows, this.#index(row)];
      const choices = scope.make("lw_result_alternatives", "lw_choices_free", ...args);
      return readChoices(scope.engine, choices, this.#integerType).choices;
    });
  }

  /** Answers the question of the latest fill. Fill again to see the effect. */
  answer(answer: Answer): void {
    this.#use((scope) => {
      scope.call("lw_session_answer", this.#handle, this.#asked(), writeAnswer(scope, answer));
      if (answer !== "skip" && "value" in answer)
        this.#recordExample(this.#questionRow, answer.value);
    });
  }

  /** Gives the text that puts the question of the latest fill to a language model. */
  questionPrompt(): string {
    return this.#use((scope) => scope.makeString("lw_session_prompt", this.#handle, this.#asked()));
  }

  /** Gives the text that asks a language model for proposals. */
  proposalPrompt(request: ProposalRequest = { kind: "program" }): string {
    return this.#use((scope) =>
      scope.makeString("lw_session_proposal_prompt", this.#handle, writeRequest(scope, request)),
    );
  }

  /** Adds a language model's raw reply, as a hint for the search. It is never run as code. */
  addProposal(reply: string): void {
    this.#use((scope) =>
      scope.call("lw_session_add_proposal", this.#handle, scope.putTexts(reply)),
    );
  }

  /** Reports on each proposal, in the order in which they were added. */
  reviewProposals(): Review[] {
    return this.#use((scope) => {
      const at = scope.make("lw_session_review_proposals", "lw_reviews_free", this.#handle, 0, 0);
      return readReviews(scope.engine, at);
    });
  }

  /** Forgets every proposal. */
  clearProposals(): void {
    this.#use((scope) => scope.call("lw_session_clear_proposals", this.#handle));
  }

  /** Releases the session's memory. What it has returned stays valid. */
  free(): void {
    if (this.#handle === 0) return;
    this.#use(() => {
      this.#handle = 0;
      this.#latest.free();
      this.#lasting.free();
    });
  }

  #open(scope: Scope, table: Required<Table>, options: Options): void {
    const conventions = writeConventions(scope, options);
    const language = scope.make("lw_language_new_sheet", "lw_language_free", conventions);
    const handle = this.#lasting.make("lw_session_new", "lw_session_free", language);
    const { headers } = table;
    scope.call("lw_session_set_options", handle, writeOptions(scope, options));
    scope.call("lw_session_set_headers", handle, scope.putTexts(...headers), headers.length);
    scope.call("lw_session_set_output_header", handle, scope.putTexts(options.outputHeader ?? ""));
    scope.call("lw_session_set_instruction", handle, scope.putTexts(options.instruction ?? ""));
    this.#rows = writeBatch(this.#lasting, table);
    this.#handle = handle;
  }

  #use<T>(work: (scope: Scope) => T): T {
    if (this.#handle === 0) throw new TypeError("the session has been freed");
    if (this.#isBusy) throw failure("busy", "a session cannot be used from its own poll callback");
    this.#isBusy = true;
    try {
      return new Scope(this.#lasting.engine).run(work);
    } finally {
      this.#isBusy = false;
    }
  }

  #recordExample(row: number, output: Cell): void {
    const isNumber = typeof output === "bigint" || Number.isFinite(output);
    if (isNumber) this.#numberExamples.set(row, output as number | bigint);
    else this.#numberExamples.delete(row);
  }

  #callOnRow(name: Call, row: number): void {
    this.#use((scope) => scope.call(name, this.#handle, BigInt(this.#index(row))));
  }

  #index(row: number): number {
    return whole("row", row, this.#length);
  }

  #asked(): number {
    if (this.#question === 0) throw new TypeError("the latest fill asked no question");
    return this.#question;
  }
}

function writeAnswer(scope: Scope, answer: Answer): number {
  if (answer === "skip") return scope.put(lw_answer, { kind: AnswerKind.skip });
  if ("choice" in answer) {
    return scope.put(lw_answer, {
      kind: AnswerKind.choice,
      choice: whole("choice", answer.choice),
    });
  }
  if ("model" in answer) {
    return scope.put(lw_answer, { kind: AnswerKind.model, value: writeCell(scope, answer.model) });
  }
  if ("value" in answer) {
    return scope.put(lw_answer, { kind: AnswerKind.value, value: writeCell(scope, answer.value) });
  }
  throw new TypeError('an answer must be { choice }, { value }, { model } or "skip"');
}

/** Fills a column from the cells of `examples` that are not blank. It throws as a session does. */
export function fill(inputs: Inputs, examples: Column, options?: Options): Filled {
  const session = new Session(inputs, options);
  try {
    session.setExamples(examples);
    return session.fill();
  } finally {
    session.free();
  }
}
