// The WebAssembly instance: loading it, calling it, reading its memory, and being polled by it.

import { lw_message, lw_progress, lw_text, UTF16 } from "./abi.js";
import { failure, type Message } from "./error.js";
import { type Layout, type Read, u32 } from "./layout.js";

/** A function of the C ABI. The build links in each one that the source names in quotes. */
export type Call = `lw_${string}`;
export type Argument = number | bigint;

/** What a search has spent: work steps, programs enumerated, and bytes held now. */
export type Progress = Read<typeof lw_progress>;

/** Called several times a millisecond. Return `false` to end the search with its best result. */
export type Poll = (progress: Progress) => boolean | void;

/** Where `likewise.wasm` is, or its bytes, or its compiled module. */
export type Source = URL | BufferSource | WebAssembly.Module;

// A cell may begin with U+FEFF, which is then a part of it.
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });
const utf16 = new TextDecoder("utf-16le", { ignoreBOM: true });

export class Engine {
  #exports: WebAssembly.Exports = {};
  #poll: (progress: Progress) => boolean = () => true;
  #fault: Error | undefined;

  static async load(source: Source): Promise<Engine> {
    const code = source instanceof URL ? await download(source) : source;
    const module =
      code instanceof WebAssembly.Module ? code : await WebAssembly.compile(code as BufferSource);
    const engine = new Engine();
    const poll = (_: number, at: number) => engine.#poll(engine.read(lw_progress, at >>> 0));
    engine.#exports = (await WebAssembly.instantiate(module, { likewise: { poll } })).exports;
    return engine;
  }

  /** Whether it has trapped. Nothing unwinds in WebAssembly, so its memory is then suspect. */
  get isBroken(): boolean {
    return this.#fault !== undefined;
  }

  /** Any call may grow the memory, which empties the views made before it. */
  get memory(): ArrayBuffer {
    return (this.#exports.memory as WebAssembly.Memory).buffer;
  }

  invoke(name: Call, ...args: Argument[]): number {
    if (this.#fault) throw this.#fault;
    try {
      return (this.#exports[name] as (...args: Argument[]) => number)(...args) >>> 0;
    } catch (cause) {
      this.#fault = failure("panic", "Likewise has failed: call init() to start it again", cause);
      throw this.#fault;
    }
  }

  /** Runs `work` with an `lw_poll`. What `poll` throws waits until the engine has returned. */
  polling<T>(poll: Poll | undefined, work: (pointer: number) => T): T {
    if (!poll) return work(0);
    const outer = this.#poll;
    const thrown: unknown[] = [];
    this.#poll = (progress) => {
      try {
        return thrown.length === 0 && poll(progress) !== false;
      } catch (error) {
        thrown.push(error);
        return false;
      }
    };
    try {
      const result = work(this.invoke("lw_wasm_poll"));
      if (thrown.length === 0) return result;
    } catch (error) {
      thrown.push(error);
    } finally {
      this.#poll = outer;
    }
    throw thrown[0];
  }

  read<T>(layout: Layout<T>, at: number): T {
    return layout.read(new DataView(this.memory), at);
  }

  readArray<T>(layout: Layout<T>, at: number, length: number): T[] {
    return Array.from({ length }, (_, index) => this.read(layout, at + index * layout.size));
  }

  readText({ data, length, encoding }: Read<typeof lw_text>): string {
    return encoding === UTF16
      ? utf16.decode(new Uint8Array(this.memory, data, length * 2))
      : utf8.decode(new Uint8Array(this.memory, data, length));
  }

  readMessage(at: number): Message {
    const message = this.read(lw_message, at);
    const parts = this.readArray(u32, message.arguments, message.argument_count);
    return {
      text: this.readText(message.text),
      code: this.readText(message.code),
      wording: this.readText(message.wording),
      arguments: parts.map((part) => this.readMessage(part)),
    };
  }

  readOptionalMessage(at: number): Message | null {
    return at === 0 ? null : this.readMessage(at);
  }
}

interface Node {
  process: { getBuiltinModule(name: "fs"): { readFileSync(url: URL): BufferSource } };
}

async function download(url: URL): Promise<BufferSource> {
  // Node cannot fetch a file, and a bundler for browsers would try to follow an import of `fs`.
  if (url.protocol === "file:" && "process" in globalThis) {
    return (globalThis as unknown as Node).process.getBuiltinModule("fs").readFileSync(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} gave the HTTP status ${response.status}`);
  return response.arrayBuffer();
}

let current: Engine | undefined;

/** Loads the engine, unless it is running. Await it once in each thread before anything else. */
export async function init(source?: Source): Promise<void> {
  if (current && !current.isBroken) return;
  current = await Engine.load(source ?? new URL("./likewise.wasm", import.meta.url));
}

export function currentEngine(): Engine {
  if (!current) throw new TypeError("Likewise is not loaded: await init() first");
  return current;
}
