// The features through JavaScript. See tests/src/benchmark/interfaces.

import { readFileSync } from "node:fs";

import { fill, init, Program, Session } from "likewise";

const [folder, passes] = process.argv.slice(2);
const read = (name) => readFileSync(`${folder}/${name}`, "utf8").trimEnd().split("\n");
const [wanted, mistyped, [proposal]] = ["wanted", "mistyped", "proposal"].map(read);
const table = { columns: ["tickets", "owners"].map(read) };

function afterOneExample(prepare) {
  const session = new Session(table);
  session.setExample(0, wanted[0]);
  prepare(session);
  const { values } = session.fill();
  session.free();
  return values.at(-1);
}

/** The package has no regular expressions, so it may refuse where the other builds do not. */
function formula() {
  try {
    return program.formula(table);
  } catch (error) {
    if (error.status === "unsupported") return "";
    throw error;
  }
}

await init();
const { program } = fill(table, wanted.slice(0, 3));
const saved = program.save();

const FEATURES = {
  Fill: () => fill(table, wanted.slice(0, 3)).values.at(-1),
  Doubts: () => fill(table, wanted.slice(0, 1)).unsure.size,
  "Question and answer": () =>
    afterOneExample((session) => session.answer({ value: wanted[session.fill().question.row] })),
  Slip: () => fill(table, mistyped).suspects[0].row,
  Proposal: () => afterOneExample((session) => session.addProposal(proposal)),
  Formula: formula,
  "Load and describe": () => Program.load(saved).description.text,
  Save: () => program.save().split("\n").length - 1,
  "Load and apply": () => Program.load(saved).apply(table).at(-1),
};

for (const [feature, work] of Object.entries(FEATURES)) {
  let [least, result] = [Infinity];
  for (let pass = 0; pass < passes; pass++) {
    const start = performance.now();
    result = work();
    least = Math.min(least, performance.now() - start);
  }
  console.log([feature, least, result].join("\t"));
}
