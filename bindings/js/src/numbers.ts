// Numbers that a double may round. Their cell's text holds all the digits.

/** The most digits that the engine reads from a number's text. A longer `bigint` is text. */
const MAX_DIGITS = 28;
const MAX_NUMBER = 10n ** BigInt(MAX_DIGITS) - 1n;

export const INTEGER_TYPES = ["exact", "number", "bigint", "numeral"] as const;

/**
 * The type of integer outputs. `"exact"` is a number for a safe integer and otherwise a `bigint`.
 * `"numeral"` is `"bigint"`, and converts text that spells an integer too.
 */
export type IntegerType = (typeof INTEGER_TYPES)[number];

/** Returns whether `integer` crosses as a number cell. */
export function fitsNumberCell(integer: bigint): boolean {
  return integer >= -MAX_NUMBER && integer <= MAX_NUMBER;
}

/** Returns the type that gives outputs like `examples`. */
export function inferIntegerType(examples: readonly (number | bigint)[]): IntegerType {
  const bigints = examples.filter((example) => typeof example === "bigint");
  if (bigints.length > 0) return bigints.every(fitsNumberCell) ? "bigint" : "numeral";
  return examples.every(Number.isSafeInteger) ? "exact" : "number";
}

/** Returns the value of a number cell. */
export function readNumber(text: string, number: number, type: IntegerType): number | bigint {
  if (type === "number" || !Number.isInteger(number)) return number;
  if (Number.isSafeInteger(number)) return type === "exact" ? number : BigInt(number);
  // Separators depend on the locale, so a fraction of zeros is recognized by the magnitude.
  let magnitude = BigInt(text.replace(/\D/g, ""));
  while (Number(magnitude) > Math.abs(number) && magnitude % 10n === 0n) magnitude /= 10n;
  if (Number(magnitude) !== Math.abs(number)) return number;
  return number < 0 ? -magnitude : magnitude;
}

/** Returns the value of a text cell. */
export function readText(text: string, type: IntegerType): string | bigint {
  return type === "numeral" && /^-?(0|[1-9]\d*)$/.test(text) ? BigInt(text) : text;
}
