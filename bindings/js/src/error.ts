import type { STATUSES } from "./abi.js";

/** Words from the engine. Show `text`, or translate by `code` and fill in the arguments. */
export interface Message {
  /** The whole message in English. */
  readonly text: string;
  /** A key that is stable across releases. It is empty in an argument that needs no translation. */
  readonly code: string;
  /** The English wording, with `{}` where each argument goes. */
  readonly wording: string;
  readonly arguments: readonly Message[];
}

/** The kind of a failure. */
export type Status = Exclude<(typeof STATUSES)[number], "ok">;

/** A refusal by the engine. A misuse of this package is a `TypeError` or a `RangeError`. */
export class LikewiseError extends Error {
  override readonly name = "LikewiseError";

  constructor(
    readonly status: Status,
    /** The message in parts, for translation. */
    readonly detail: Message,
    options?: ErrorOptions,
  ) {
    super(detail.text, options);
  }
}

/** A failure that the engine had no chance to put into words. */
export function failure(status: Status, text: string, cause?: unknown): LikewiseError {
  return new LikewiseError(status, { text, code: status, wording: text, arguments: [] }, { cause });
}
