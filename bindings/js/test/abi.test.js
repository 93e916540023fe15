import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

import * as abi from "../dist/abi.js";

// The package reads only the start of these, which the library allocates.
const PARTIAL = ["lw_summary", "lw_details"];
const ENUMS = {
  LW_: abi.STATUSES,
  LW_DOUBT_: abi.DOUBTS.map((name) => name ?? "none"),
  LW_STOP_: abi.STOPS,
  LW_DATE_ORDER_: abi.DATE_ORDERS,
  LW_DECIMAL_: abi.DECIMALS,
  LW_POLICY_: abi.POLICIES,
  LW_DIALECT_: abi.DIALECTS,
  LW_REQUEST_: abi.REQUESTS,
  LW_PROPOSAL_: abi.VALIDITIES,
  LW_KIND_: abi.Kind,
  LW_ANSWER_: abi.AnswerKind,
};

function* claims() {
  for (const [name, { size, offsets }] of Object.entries(abi)) {
    if (!offsets) continue;
    // A struct that begins with its size may have grown since.
    const mayBeLonger = PARTIAL.includes(name) || "size" in offsets;
    yield `sizeof(${name}) ${mayBeLonger ? ">=" : "=="} ${size}`;
    for (const field in offsets) yield `offsetof(${name}, ${field}) == ${offsets[field]}`;
  }
  for (const [prefix, names] of Object.entries(ENUMS)) {
    const pairs = Array.isArray(names)
      ? names.map((name, at) => [name, at])
      : Object.entries(names);
    for (const [name, number] of pairs) {
      yield `${prefix}${name.toUpperCase().replaceAll("-", "_")} == ${number}`;
    }
  }
}

test("the structs and enums are those of the header on wasm32", () => {
  const input = [...claims()].map((claim) => `_Static_assert(${claim}, "");`).join("\n");
  const header = `${import.meta.dirname}/../../../include/likewise.h`;
  const flags = ["--target=wasm32", "-ffreestanding", "-fsyntax-only", "-include", header];
  const { status, stderr } = spawnSync("clang", [...flags, "-xc", "-"], { input });
  assert.equal(status, 0, String(stderr));
});
