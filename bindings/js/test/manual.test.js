import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

const BEFORE = `
import assert from "node:assert/strict";
import { makeData, makeVector, Utf8, vectorFromArray } from "apache-arrow";
import { Session } from "likewise";
`;
const GIVEN = `
const vector = vectorFromArray(["Grace Hopper", null]).concat(vectorFromArray(["Li Wu"]));
const session = new Session(["Ada Lovelace", "Alan Turing"]);
session.setExample(0, "Ada");
`;
const AFTER = `
assert.deepEqual(output.toArray(), ["Hopper, G.", null, "Wu, L."]);
assert.deepEqual(filled.values, ["Ada", "Alan"]);
`;

test("the manual's snippets run, and give what their comments say", async () => {
  const page = await readFile(new URL("../../../docs/javascript.md", import.meta.url), "utf8");
  const [first, ...rest] = Array.from(page.matchAll(/```js\n(.*?)```/gs), (found) => found[1]);
  assert.equal(rest.length, 2);
  const source = [BEFORE, first, GIVEN, ...rest, AFTER]
    .join("")
    .replace(/^(.*); \/\/ (\[.*\])$/gm, "assert.deepEqual($1, $2);")
    .replace(/from "(likewise|apache-arrow)"/g, (_, name) => `from "${import.meta.resolve(name)}"`);
  await import(`data:text/javascript,${encodeURIComponent(source)}`);
});
