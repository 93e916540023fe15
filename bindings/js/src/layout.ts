// Lays C structs out as wasm32 does, so that no offset is written by hand.

export interface Layout<T> {
  readonly size: number;
  readonly alignment: number;
  read(memory: DataView, at: number): T;
  /** A field that is left out keeps the zeros that it starts as. */
  write(memory: DataView, at: number, value: Partial<T>): void;
}

export interface Struct<T> extends Layout<T> {
  readonly offsets: Readonly<Record<string, number>>;
}

/** What a layout reads as. */
export type Read<L> = L extends { read(memory: DataView, at: number): infer T } ? T : never;

function scalar<T>(size: number, read: Layout<T>["read"], write: Layout<T>["write"]): Layout<T> {
  return { size, alignment: size, read, write };
}

export const bool = scalar<boolean>(
  1,
  (memory, at) => memory.getUint8(at) !== 0,
  (memory, at, value) => memory.setUint8(at, Number(value)),
);

/** Also a pointer, a `size_t` or an enum. */
export const u32 = scalar<number>(
  4,
  (memory, at) => memory.getUint32(at, true),
  (memory, at, value) => memory.setUint32(at, value, true),
);

export const u64 = scalar<number>(
  8,
  (memory, at) => Number(memory.getBigUint64(at, true)),
  (memory, at, value) => memory.setBigUint64(at, BigInt(value), true),
);

export const f32 = scalar<number>(
  4,
  (memory, at) => memory.getFloat32(at, true),
  (memory, at, value) => memory.setFloat32(at, value, true),
);

export const f64 = scalar<number>(
  8,
  (memory, at) => memory.getFloat64(at, true),
  (memory, at, value) => memory.setFloat64(at, value, true),
);

export function struct<T extends object>(fields: {
  [Name in keyof T]: Layout<T[Name]>;
}): Struct<T> {
  const roundUp = (size: number, multiple: number) => Math.ceil(size / multiple) * multiple;
  let end = 0;
  const placed = Object.entries<Layout<unknown>>(fields).map(([name, layout]) => {
    const offset = roundUp(end, layout.alignment);
    end = offset + layout.size;
    return { name, layout, offset };
  });
  const alignment = Math.max(...placed.map(({ layout }) => layout.alignment));
  return {
    size: roundUp(end, alignment),
    alignment,
    offsets: Object.fromEntries(placed.map(({ name, offset }) => [name, offset])),
    read: (memory, at) =>
      Object.fromEntries(
        placed.map(({ name, layout, offset }) => [name, layout.read(memory, at + offset)]),
      ) as T,
    write(memory, at, value) {
      for (const { name, layout, offset } of placed) {
        const field = value[name as keyof T];
        if (field !== undefined) layout.write(memory, at + offset, field as object);
      }
    },
  };
}
