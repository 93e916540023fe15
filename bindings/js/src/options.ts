import { DATE_ORDERS, DECIMALS, lw_conventions, lw_options, POLICIES } from "./abi.js";
import { numberOf, whole } from "./checks.js";
import type { Scope } from "./scope.js";

/** How a column is read and learned. The defaults suit a fill that a person is waiting for. */
export interface Options {
  /** The name of the column to fill. */
  readonly outputHeader?: string;
  /** What the column should hold, in plain language. Only prompts use it. */
  readonly instruction?: string;
  /** Such as `de` or `en-GB`; the default is `en-US`. It only breaks ties. */
  readonly locale?: string;
  /** How to read a date such as `03/04/05`. */
  readonly dateOrder?: (typeof DATE_ORDERS)[number];
  /** What parts a number from its fraction. */
  readonly decimal?: (typeof DECIMALS)[number];
  /** The first of the hundred years that a two-digit year can mean. The default is 1930. */
  readonly pivot?: number;
  /** The most work steps in a search. A step is about ten nanoseconds of native code. */
  readonly steps?: number;
  /** The most bytes that a search holds at one time. */
  readonly bytes?: number;
  /** The seed of every random choice. */
  readonly seed?: number;
  /** How the next question is chosen. */
  readonly policy?: (typeof POLICIES)[number];
}

/** Gives the address of an `lw_conventions`. */
export function writeConventions(scope: Scope, options: Options): number {
  return scope.put(lw_conventions, {
    locale: scope.text(options.locale ?? ""),
    date_order: numberOf("dateOrder", DATE_ORDERS, options.dateOrder),
    decimal: numberOf("decimal", DECIMALS, options.decimal),
    pivot: whole("pivot", options.pivot ?? 0),
  });
}

/** Gives the address of an `lw_options`. */
export function writeOptions(scope: Scope, options: Options): number {
  return scope.put(lw_options, {
    steps: whole("steps", options.steps ?? 0, 2 ** 53),
    bytes: whole("bytes", options.bytes ?? 0),
    seed: whole("seed", options.seed ?? 0, 2 ** 53),
    policy: numberOf("policy", POLICIES, options.policy),
  });
}
