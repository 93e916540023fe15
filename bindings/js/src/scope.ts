// Owns memory and handles inside the engine, and frees them together.

import { lw_text, STATUSES, UTF16 } from "./abi.js";
import { type Argument, type Call, currentEngine, type Engine } from "./engine.js";
import { failure, LikewiseError, type Status } from "./error.js";
import { type Read, type Struct, u32 } from "./layout.js";

const MOST_BYTES = 2 ** 31 - 8;

export class Scope {
  readonly #releases: [Call, ...Argument[]][] = [];

  constructor(readonly engine: Engine = currentEngine()) {}

  /** Runs `work`, and then frees all that the scope owns. */
  run<T>(work: (scope: Scope) => T): T {
    try {
      return work(this);
    } finally {
      this.free();
    }
  }

  free(): void {
    const releases = this.#releases.splice(0).reverse();
    if (!this.engine.isBroken) for (const release of releases) this.engine.invoke(...release);
  }

  /** Gives the address of `size` zeros. */
  allocate(size: number): number {
    const at = size > MOST_BYTES ? 0 : this.engine.invoke("lw_wasm_allocate", size);
    if (at === 0) throw failure("out-of-memory", `WebAssembly has no room for ${size} more bytes`);
    this.#releases.push(["lw_wasm_free", at, size]);
    new Uint8Array(this.engine.memory, at, size).fill(0);
    return at;
  }

  /** Gives the address of an array of structs. One passed by value goes by its address too. */
  putAll<T>(layout: Struct<T>, values: readonly Partial<T>[]): number {
    const at = this.allocate(layout.size * values.length);
    const memory = new DataView(this.engine.memory);
    values.forEach((value, index) => layout.write(memory, at + index * layout.size, value));
    return at;
  }

  /** Gives the address of one struct, with its `size` set if it has that field. */
  put<T>(layout: Struct<T>, value: Partial<T>): number {
    return this.putAll(layout, [{ size: layout.size, ...value }]);
  }

  /** Text goes as UTF-16, so that the engine sees a lone surrogate for what it is. */
  text(text: string): Read<typeof lw_text> {
    if (typeof text !== "string") throw new TypeError(`expected a string, not ${typeof text}`);
    const data = this.allocate(text.length * 2);
    const units = new Uint16Array(this.engine.memory, data, text.length);
    for (let at = 0; at < text.length; at++) units[at] = text.charCodeAt(at);
    return { data, length: text.length, encoding: UTF16 };
  }

  putTexts(...texts: readonly string[]): number {
    return this.putAll(
      lw_text,
      texts.map((text) => this.text(text)),
    );
  }

  /** Makes a call whose last argument is `error`, and throws that. */
  call(name: Call, ...args: Argument[]): void {
    const error = this.allocate(u32.size);
    const status = this.engine.invoke(name, ...args, error);
    if (status === 0) return;
    const message = this.#own(error, "lw_message_free");
    if (message === 0) throw failure(STATUSES[status] as Status, `${name} failed`);
    throw new LikewiseError(STATUSES[status] as Status, this.engine.readMessage(message));
  }

  /** Makes a call that gives a handle, which the scope will pass to `free`. */
  make(name: Call, free: Call, ...args: Argument[]): number {
    const out = this.allocate(u32.size);
    this.call(name, ...args, out);
    return this.#own(out, free);
  }

  /** Makes a call that gives an `lw_string`. */
  makeString(name: Call, ...args: Argument[]): string {
    const string = this.make(name, "lw_string_free", ...args);
    return this.engine.readText(this.engine.read(lw_text, string));
  }

  /** Makes a call that fills in a struct. */
  get<T>(layout: Struct<T>, name: Call, ...args: Argument[]): T {
    const out = this.put(layout, {});
    this.call(name, ...args, out);
    return this.engine.read(layout, out);
  }

  #own(out: number, free: Call): number {
    const handle = this.engine.read(u32, out);
    this.#releases.push([free, handle]);
    return handle;
  }
}
