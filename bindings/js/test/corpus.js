// `node test/corpus.js TRANSCRIPT` fills each corpus task, and compares all that comes of it with
// what the native `transcript` printed, down to the last bit of each confidence.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";

import { init, LikewiseError, Session } from "likewise";
import { parse } from "smol-toml";

const CORPUS = `${import.meta.dirname}/../../../tests/corpus`;
const EXAMPLES = 2;
const ESCAPES = { n: "\n", r: "\r", t: "\t", 0: "\0" };

const kebab = (name) => name.replace(/\B[A-Z]/g, "-$&").toLowerCase();
const unwrap = (option) => (option === "None" ? null : option.slice("Some(".length, -1));

function unquote(literal) {
  const unescape = (_, hex, letter) =>
    hex ? String.fromCodePoint(parseInt(hex, 16)) : (ESCAPES[letter] ?? letter);
  return literal.slice(1, -1).replace(/\\u\{(\w+)\}|\\(.)/g, unescape);
}

function readCell(line) {
  const [value, confidence, doubt] = line.match(/^ {2}(.*) (\S+) (\S+)$/s).slice(1);
  const [text, reason] = [unwrap(value), unwrap(doubt)];
  return [text && unquote(text), Math.fround(confidence), reason && kebab(reason)];
}

function readReport(report) {
  const [first, ...lines] = report.split("\n");
  const [name, rest] = first.match(/^(\S+): (.*)$/s).slice(1);
  if (lines.length === 0) return [name, rest];
  const [stop, steps, asks, program] = rest
    .match(/^(\w+) after (\d+) steps, asks (\S+): (.*)$/s)
    .slice(1);
  return [name, [kebab(stop), Number(steps), unwrap(asks), program, ...lines.map(readCell)]];
}

function report({ headers, rows }) {
  const columns = headers.map((_, at) => rows.map((row) => row[at]));
  const examples = columns.pop().slice(0, EXAMPLES);
  const table = { columns, headers: headers.slice(0, -1), length: rows.length };
  const session = new Session(table, { outputHeader: headers.at(-1) });
  try {
    examples.forEach((output, row) => session.setExample(row, output));
    const { stop, spent, question, program, values, confidences, unsure } = session.fill();
    const cells = values.map((value, row) => [value, confidences[row], unsure.get(row) ?? null]);
    return [stop, spent.steps, question && String(question.row), program.expression, ...cells];
  } catch (error) {
    if (error instanceof LikewiseError) return error.message;
    throw error;
  } finally {
    session.free();
  }
}

await init();
const transcript = readFileSync(process.argv[2], "utf8").trimEnd();
const expected = Object.fromEntries(transcript.split(/\n(?! )/).map(readReport));
const actual = {};
for (const file of readdirSync(CORPUS, { recursive: true })) {
  if (!file.endsWith(".toml")) continue;
  for (const task of parse(readFileSync(`${CORPUS}/${file}`, "utf8")).task) {
    actual[`${file.slice(0, -".toml".length)}/${task.name}`] = report(task);
  }
}
const names = Object.keys({ ...expected, ...actual });
const differing = names.filter((name) => !isDeepStrictEqual(actual[name], expected[name]));
for (const name of differing) {
  console.error(`${name}\n  wasm   ${JSON.stringify(actual[name])}`);
  console.error(`  native ${JSON.stringify(expected[name])}`);
}
assert.equal(differing.length, 0, `${differing.length} of ${names.length} tasks differ`);
console.log(`${names.length} corpus tasks give the same results on wasm`);
