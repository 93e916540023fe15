import assert from "node:assert/strict";
import { test } from "node:test";

import { LargeUtf8, makeData, makeVector, Utf8, vectorFromArray } from "apache-arrow";
import { explainDoubt, fill, init, LikewiseError, Program, Session } from "likewise";

import { currentEngine } from "../dist/engine.js";

assert.throws(() => fill(["a"], ["A"]), /await init/);
await init();

const NAMES = ["Ada Lovelace", "Alan Turing", "Grace Hopper", "Kurt Gödel", "Emmy Noether"];
const SURNAMES = NAMES.map((name) => name.split(" ")[1]);
const PLACES = ["Leuven, Belgium, 2009", "Corvallis, OR, USA, 2007", "Austin, TX, USA, 2011"];

function sessionOn(inputs, examples, options) {
  const session = new Session(inputs, options);
  session.setExamples(examples);
  return session;
}

test("a fill has values, confidences and a description", () => {
  const filled = fill({ columns: [NAMES], headers: ["Name"] }, [null, "Turing"]);
  assert.deepEqual(filled.values, SURNAMES);
  assert.equal(filled.confidences[1], 1);
  assert.equal(filled.stop, "finished");
  assert.match(filled.program.description.text, /Name/);
  assert.deepEqual(filled.program.headers, ["Name"]);
});

test("several columns, and none", () => {
  const filled = fill(
    {
      columns: [
        ["red", "blue"],
        ["x", "y"],
        ["fox", "jay"],
      ],
    },
    ["fox/red"],
  );
  assert.deepEqual(filled.values, ["fox/red", "jay/blue"]);
  assert.deepEqual([filled.program.width, filled.program.columns], [3, [0, 2]]);
  const { program } = fill({ columns: [], length: 3 }, ["INV-0041", "INV-0042"]);
  assert.equal(program.apply({ columns: [], length: 9000 }).at(-1), "INV-9040");
});

test("numbers stay numbers, and text stays text", () => {
  assert.deepEqual(fill([1.5, 4, 10], [3, 8]).values, [3, 8, 20]);
  assert.deepEqual(fill(["a-007", "b-012"], ["007"]).values, ["007", "012"]);
});

test("the locale breaks a tie", () => {
  const dates = ["04/04/2021", "03/05/2021"];
  const month = (options) => fill(dates, ["4 April 2021"], options).values[1];
  assert.deepEqual([month({}), month({ locale: "en-GB" })], ["5 March 2021", "3 May 2021"]);
});

test("any Unicode crosses whole, and a broken cell fails its own row only", () => {
  const { program } = fill(["x;one", "yy;two words"], ["one", "two words"]);
  const values = program.apply(["a;👩‍🔬 日本", "a;b\ud83d", "\ude00;c", "a;d\0e", "a;f"]);
  assert.deepEqual(values, ["👩‍🔬 日本", null, null, "d\0e", "f"]);
  assert.equal(fill(["a", "b"], ["\ufeffA"]).values[0], "\ufeffA");
});

test("a saved program applies to more rows than one batch holds", () => {
  const saved = JSON.parse(JSON.stringify(fill(NAMES, ["Lovelace"]).program));
  const many = (cells) => Array.from({ length: 10_001 }, (_, row) => cells[row % cells.length]);
  assert.deepEqual(Program.load(saved).apply(many(NAMES)), many(SURNAMES));
  assert.deepEqual(Program.load(saved).apply([]), []);
  assert.throws(() => Program.load("(nonsense"), { status: "syntax" });
});

test("Arrow's columns give what arrays do, whole or sliced", () => {
  const { program } = fill(NAMES, SURNAMES);
  const cells = [...NAMES, null, "", ...NAMES];
  const vector = vectorFromArray(cells, new Utf8());
  for (const start of [0, 3, 9]) {
    const column = program.applyArrow(vector.slice(start).data[0]);
    const output = makeVector(makeData({ ...column, type: new Utf8(), data: column.values }));
    assert.deepEqual([...output], [...SURNAMES, null, "", ...SURNAMES].slice(start));
  }
  assert.throws(() => program.applyArrow(vectorFromArray([1.5]).data[0]), /Utf8/);
  assert.throws(() => program.applyArrow({ ...vector.data[0], length: 999 }), /too short/);
  assert.throws(() => program.applyArrow(vector.data[0], vector.slice(1).data[0]), LikewiseError);
});

const toCells = (column) => [
  ...makeVector(makeData({ ...column, type: new Utf8(), data: column.values })),
];

test("every chunk of a vector is applied, and a null stays null", () => {
  const { program } = fill(NAMES, SURNAMES);
  const chunks = [NAMES, [], [null, ""], [...NAMES, null, ...NAMES]];
  const expected = chunks.flat().map((name) => name && name.split(" ")[1]);
  // With no type, strings give a dictionary vector.
  for (const type of [new Utf8(), new LargeUtf8(), vectorFromArray(NAMES).type]) {
    const [first, ...others] = chunks.map((chunk) => vectorFromArray(chunk, type));
    for (const start of [0, 3, 9, expected.length]) {
      const vector = first.concat(...others).slice(start);
      assert.deepEqual(toCells(program.applyArrow(vector)), expected.slice(start));
    }
  }
  assert.throws(() => program.applyArrow(vectorFromArray([new Date(0)])), /type must be one of/);
});

test("vectors of different types and chunks are matched by row", () => {
  const { program } = fill(
    {
      columns: [
        ["a", "bc"],
        [7, 80],
      ],
    },
    ["a/7", "bc/80"],
  );
  const [head, tail] = [["x"], ["y", "z"]].map((chunk) => vectorFromArray(chunk, new Utf8()));
  const ids = vectorFromArray([1n, 9223372036854775807n, 3n]);
  const cells = toCells(program.applyArrow(head.concat(tail), ids));
  assert.deepEqual(cells, ["x/1", "y/9223372036854775807", "z/3"]);
});

test("a doubt has a reason, alternatives and a question that settles it", () => {
  const session = sessionOn(PLACES, ["Belgium"]);
  const { unsure, question } = session.fill();
  assert.equal(unsure.get(question.row), "rivals");
  assert.notEqual(explainDoubt("rivals").text, explainDoubt("unusual").text);
  assert.ok(session.alternatives(1).some(({ value }) => value === "OR"));
  assert.ok(session.questionPrompt().includes(PLACES[question.row]));
  session.answer({ model: "USA" });
  session.answer({ choice: question.choices.findIndex(({ value }) => value === "USA") });
  assert.deepEqual(session.fill().values, ["Belgium", "USA", "USA"]);

  session.retract(question.row);
  assert.equal(session.fill().question.row, question.row);
  session.answer("skip");
  assert.notEqual(session.fill().question?.row, question.row);
});

test("a prefix narrows the fill", () => {
  for (const [prefix, expected] of Object.entries({ U: "USA", O: "OR" })) {
    const session = sessionOn(PLACES, ["Belgium"]);
    session.setPrefix(1, prefix);
    assert.equal(session.fill().values[1], expected);
  }
});

test("a slip is named and left as typed, until it is confirmed", () => {
  const session = sessionOn(NAMES, ["Lovelace", "Turnig", "Hopper", "Gödel"]);
  const { suspects, values } = session.fill();
  assert.deepEqual(
    suspects.map(({ row, expected }) => [row, expected]),
    [[1, "Turing"]],
  );
  assert.deepEqual([values[1], values[4]], ["Turnig", "Noether"]);
  session.confirm(1);
  assert.ok(session.fill().suspects.every(({ row }) => row !== 1));
});

test("proposals are prompted for and reviewed", () => {
  const session = sessionOn(NAMES, ["Lovelace"], { instruction: "the family name" });
  assert.match(session.proposalPrompt(), /the family name/);
  assert.match(session.proposalPrompt({ kind: "programs", algorithms: "Cut it" }), /Cut it/);
  session.addProposal('=TEXTAFTER(A2, " ")');
  session.addProposal("I cannot help with that.");
  const reviews = session.reviewProposals().map(({ validity, fits }) => [validity, fits]);
  assert.deepEqual(reviews, [
    ["valid", [0]],
    ["useless", []],
  ]);
  assert.deepEqual(session.fill().values, SURNAMES);
  session.clearProposals();
  assert.deepEqual(session.reviewProposals(), []);
});

test("a formula suits its spreadsheet", () => {
  const { program } = fill(NAMES, SURNAMES);
  assert.match(program.formula(NAMES), /^=.*A2/);
  assert.match(program.formula(NAMES, { dialect: "libreoffice", references: ["C5"] }), /C5.*;/);
});

test("a refusal names its cause", () => {
  assert.throws(() => fill(NAMES, []), { name: "LikewiseError", status: "no-examples" });
  assert.throws(
    () => fill(["a", "a"], ["x", "y"]),
    (error) => error instanceof LikewiseError && error.detail.arguments.length > 0,
  );
});

test("a misuse is caught before it crosses", () => {
  const session = new Session(NAMES);
  for (const row of [-1, 1.5, 5, NaN, "1"]) {
    assert.throws(() => session.setExample(row, "x"), RangeError);
  }
  assert.throws(() => fill({ columns: [["a"], []] }, ["x"]), /column 1 has 0 cells/);
  assert.throws(() => fill(NAMES, ["x"], { decimal: "dot" }), /point, comma/);
  assert.throws(() => fill([new Date()], ["x"]), /type Date/);
  assert.throws(() => fill([["a", "b"]], ["x"]), /type Array/);
  assert.throws(() => fill("Ada", ["x"]), /must be an array/);
  assert.throws(() => session.answer("skip"), /no question/);
  session.free();
  session.free();
  assert.throws(() => session.fill(), /freed/);
});

test("a poll can stop a search, or throw, and the session goes on", () => {
  const hard = () => sessionOn(PLACES, ["q7#L9z", "0v!Cw2", "A%k51u"]);
  const seen = [];
  try {
    assert.equal(hard().fill(({ steps }) => seen.push(steps) < 2).stop, "cancelled");
  } catch (error) {
    assert.equal(error.status, "no-program");
  }
  assert.equal(seen.length, 2);
  assert.ok(seen[1] > seen[0]);

  const session = hard();
  assert.throws(() => session.fill(() => session.free()), { status: "busy" });
  session.setExamples(["2009", "2007"]);
  session.retract(2);
  assert.equal(session.fill().values[2], "2011");
});

test("fills and failures leave nothing behind in the engine", () => {
  const rows = Array.from({ length: 2000 }, (_, row) => `${NAMES[row % 5]} ${"x".repeat(40)}`);
  const work = (times) => {
    for (let time = 0; time < times; time++) {
      fill(rows, ["Ada"]).program.apply(rows);
      assert.throws(() => fill(rows, []), LikewiseError);
    }
    return currentEngine().memory.byteLength;
  };
  assert.equal(work(5), work(60));
});

test("after a trap, init starts a new engine and programs still apply", async () => {
  const session = sessionOn(NAMES, ["Lovelace"]);
  const { program } = session.fill();
  const outsideMemory = 0xfffffff0;
  assert.throws(() => currentEngine().invoke("lw_session_free", outsideMemory), {
    status: "panic",
  });
  await init();
  assert.throws(() => session.fill(), { status: "panic" });
  assert.deepEqual(program.apply(NAMES), SURNAMES);
});
