// Runs the engine off the page's thread, with one session for each table.

import { explainDoubt, init, LikewiseError, type Program, Session } from "likewise";

import type { Entry, Fill, Reply, Request, Table } from "./protocol.js";

const FORMULA_ROWS = 200;

let table: Table;
let session: Session | undefined;
const known = new Map<number, Entry>();

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  void reply(data).then((reply) => postMessage(reply));
});

async function reply(request: Request): Promise<Reply> {
  try {
    if (request.table) {
      table = request.table;
      forget();
    }
    await init();
    session ??= new Session(table, {
      outputHeader: table.outputHeader,
      locale: navigator.language,
    });
    update(session, request.entries);
    return { fill: fill(session) };
  } catch (error) {
    const status = error instanceof LikewiseError && error.status;
    if (status === "panic") forget();
    if (status === "no-examples") {
      return { notice: "Type what one cell of the last column should be, then press Enter." };
    }
    if (error instanceof LikewiseError && error.detail.code === "examples-conflict") {
      // The engine counts rows from 0, and the page from 1.
      const [one, other] = error.detail.arguments.map(({ text }) => Number(text) + 1);
      return { notice: `Rows ${one} and ${other} have the same inputs, but different examples.` };
    }
    return { notice: error instanceof Error ? error.message : String(error) };
  }
}

function forget(): void {
  session?.free();
  session = undefined;
  known.clear();
}

/** Passes on only what has changed, so that the session can keep what it has searched. */
function update(session: Session, entries: Request["entries"]): void {
  for (const [row, old] of known) {
    const entry = entries.get(row);
    if (entry?.kind === old.kind && entry.text === old.text) continue;
    session.retract(row);
    known.delete(row);
  }
  for (const [row, entry] of entries) {
    if (known.has(row)) continue;
    if (entry.kind === "prefix") session.setPrefix(row, entry.text);
    else session.setExample(row, entry.text);
    if (entry.kind === "confirmed") session.confirm(row);
    known.set(row, entry);
  }
}

function fill(session: Session): Fill {
  const start = performance.now();
  const { values, unsure, question, suspects, program } = session.fill();
  const milliseconds = performance.now() - start;
  const offsets = new Uint32Array(values.length + 1);
  values.forEach((value, row) => (offsets[row + 1] = offsets[row] + String(value ?? "").length));
  const doubts = [...new Set(unsure.values())];
  return {
    text: values.join(""),
    offsets,
    unsure,
    reasons: Object.fromEntries(doubts.map((doubt) => [doubt, explainDoubt(doubt).text])),
    question,
    suspects,
    description: program.description?.text ?? program.expression,
    ...formulaOf(program, values.length),
    milliseconds,
  };
}

function formulaOf(program: Program, rows: number): Pick<Fill, "formula" | "formulaNote"> {
  const columns = table.columns.map((column) => column.slice(0, FORMULA_ROWS));
  const checked = rows > FORMULA_ROWS ? `the first ${FORMULA_ROWS} rows` : "every row";
  try {
    return { formula: program.formula({ columns }), formulaNote: `Checked on ${checked}.` };
  } catch (error) {
    if (error instanceof LikewiseError) return { formula: "", formulaNote: error.message };
    throw error;
  }
}
