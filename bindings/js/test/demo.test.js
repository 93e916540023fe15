import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";

import { openDemo } from "./browser.js";

const { page, errors, choose, type, close } = await openDemo();
afterEach(() => assert.deepEqual(errors, []));
after(close);

const cell = (row, column) => page.locator(`[data-row="${row}"][data-column="${column}"]`);
const text = (row, column) => cell(row, column).textContent();
const state = (row, column) => cell(row, column).getAttribute("class");

test("the column appears as the first cell is typed, and Escape takes it back", async () => {
  await choose("Names");
  await type("Austen");
  assert.equal(await text(2, 1), "Kafka");
  await type(", J.");
  assert.equal(await text(2, 1), "Kafka, F.");
  assert.match(await page.textContent("#rule-text"), /Author/);
  assert.match(await page.textContent("#formula-text"), /^=.*A2/);
  await type("", "Escape");
  assert.equal(await text(2, 1), "");
});

test("a cell is completed, and an edited input is filled again", async () => {
  await choose("Names");
  await type("Austen, J.", "Enter");
  await type("Ach");
  await type("", "ArrowRight", "Enter", "ArrowLeft");
  assert.deepEqual([await text(1, 1), await state(1, 1)], ["Achebe, C.", "example"]);
  await type("Mary Shelley", "Enter");
  assert.equal(await text(2, 1), "Shelley, M.");
});

test("a slip is mended and a question answered, from the keyboard", async () => {
  await choose("A slip");
  assert.equal(await state(2, 1), "slip");
  await type("", "Tab", "Enter");
  assert.deepEqual([await text(2, 1), await state(2, 1)], ["Kafka, F.", "example"]);

  await type("", "F8");
  assert.ok(await page.isVisible("#doubt"));
  const unsure = await page.locator(".unsure").count();
  await type("", "Tab", "Enter");
  assert.ok((await page.locator(".unsure").count()) < unsure);
});

test("pasted cells stay text, on the page and when copied out", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const table = `<b>Key</b>\tNote\r\n1\tone\r\n2\t${markup}\r\n3\t=1+1\r\n4\t-5\r\n`;
  await choose("Names");
  await page.evaluate((table) => navigator.clipboard.writeText(table), table);
  await type("", "Control+V");
  await choose("Replace the table");
  await type("one", "Enter");
  await type(markup, "Enter");
  assert.equal(await text(1, 1), markup);
  assert.equal(await page.locator("img, b").count(), 0);
  await choose("Copy the column");
  await page.getByText("Copied", { exact: true }).waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, `one\n${markup}\n"'=1+1"\n-5`);
});

test("of 100,000 rows, only those in view are in the page", async () => {
  await choose("100,000 rows");
  await type("", "End");
  assert.equal(await text(99_999, 2), "QUILL #740010");
  assert.ok((await page.getByRole("row").count()) < 50);
});
