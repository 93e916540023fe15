// `node bench/apply.js APPLY` applies programs to a million rows, as Arrow's columns and as arrays of
// strings, beside APPLY: ffi/benches/apply.c, compiled. The outputs must be equal.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";

import { Utf8, vectorFromArray } from "apache-arrow";
import { fill, init } from "likewise";

const ROWS = 1_000_000;
const EXAMPLES = 12;
const PASSES = 5;

const FIRST = ["Ada", "Alan", "Grace", "Emmy", "Srinivasa", "Sofia", "Zoë"];
const LAST = [
  "Lovelace",
  "Turing",
  "Hopper",
  "Noether",
  "Ramanujan",
  "Wu",
  "Kovalevskaya",
  "Gödel",
];
const day = { day: "numeric", month: "long", year: "numeric", timeZone: "UTC" };

const name = (row) => `${FIRST[row % FIRST.length]} ${LAST[row % LAST.length]}`;
const phone = (row) =>
  `${200 + ((row * 37) % 799)}-${200 + ((row * 53) % 797)}-${1000 + ((row * 71) % 8999)}`;
const date = (row) => new Date(((row * 397) % 20_000) * 86_400_000).toISOString().slice(0, 10);

const TASKS = {
  "last word": [name, (name) => name.split(" ")[1]],
  "surname first": [name, (name) => `${name.split(" ")[1]}, ${name[0]}.`],
  phone: [phone, (phone) => phone.replace(/(\d+)-/, "($1) ")],
  date: [date, (date) => new Date(date).toLocaleDateString("en-GB", day)],
};

function throughC(column, examples) {
  const folder = mkdtempSync(`${tmpdir()}/likewise-`);
  const files = [examples, column].map((cells, at) => {
    writeFileSync(`${folder}/${at}`, `${cells.join("\n")}\n`);
    return `${folder}/${at}`;
  });
  const options = { encoding: "utf8", maxBuffer: Infinity };
  const lines = execFileSync(process.argv[2], [PASSES, ...files], options).split("\n");
  rmSync(folder, { recursive: true });
  return { time: Number(lines[0]), values: lines.slice(3, -1) };
}

function time(work) {
  let [best, output] = [Infinity];
  for (let pass = 0; pass < PASSES; pass++) {
    const start = performance.now();
    output = work();
    best = Math.min(best, performance.now() - start);
  }
  return { best, output };
}

await init();
for (const [task, [input, output]] of Object.entries(TASKS)) {
  // Parsed strings lie flat in memory, as those from a file do.
  const column = JSON.parse(JSON.stringify(Array.from({ length: ROWS }, (_, row) => input(row))));
  const examples = column.slice(0, EXAMPLES).map(output);
  const { program } = fill(column.slice(0, 1000), examples);
  const packed = vectorFromArray(column, new Utf8()).data[0];
  const arrow = time(() => program.applyArrow(packed));
  const arrays = time(() => program.apply(column));
  const c = throughC(column, examples);
  assert.ok(arrays.output.join("\n") === c.values.join("\n"), `${task}: the arrays differ`);
  assert.ok(Buffer.from(c.values.join("")).equals(arrow.output.values), `${task}: Arrow differs`);
  const figure = ({ best }) => `${best.toFixed(0)} ms (${(best / c.time).toFixed(1)}×)`;
  console.log(`${task}: C ${c.time} ms, Arrow ${figure(arrow)}, arrays ${figure(arrays)}`);
}
