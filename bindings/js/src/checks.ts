// WebAssembly turns any value into some number, so a wrong one has to be caught before it crosses.

/** Gives back a whole number from 0 up to, but not including, `end`. */
export function whole(name: string, value: number, end: number = 2 ** 32): number {
  if (Number.isInteger(value) && value >= 0 && value < end) return value;
  throw new RangeError(`${name} must be a whole number below ${end}, not ${String(value)}`);
}

/** Gives the number of a name in one of the header's enums. The default is the first. */
export function numberOf<T>(name: string, names: readonly T[], value: T = names[0]): number {
  if (names.includes(value)) return names.indexOf(value);
  throw new RangeError(`${name} must be one of ${names.join(", ")}, not ${String(value)}`);
}
