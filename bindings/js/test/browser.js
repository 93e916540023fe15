// Serves the built demo on loopback, and opens it in headless Chromium.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";

import { chromium } from "playwright-core";

const DEMO = `${import.meta.dirname}/../build/demo`;
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

export async function openDemo(options = {}) {
  const server = createServer(({ url }, response) => {
    const file = readdirSync(DEMO).find((name) => url === `/${name}`);
    response.writeHead(file ? 200 : 404, {
      "Content-Type": TYPES[extname(url)] ?? "application/wasm",
    });
    response.end(file && readFileSync(`${DEMO}/${file}`));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const browser = await chromium.launch({ executablePath: "/usr/bin/chromium" });
  const page = await browser.newPage({
    viewport: { width: 1040, height: 700 },
    locale: "en-US",
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  page.setDefaultTimeout(120_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);

  const settle = () => page.waitForSelector('#status[aria-busy="false"]');
  const choose = (name) => page.getByRole("button", { name, exact: true }).click().then(settle);
  /** Types the text, presses the keys, and waits for the engine. */
  const type = async (text, ...keys) => {
    await page.keyboard.type(text);
    for (const key of keys) await page.keyboard.press(key);
    await settle();
  };
  return { page, errors, choose, type, close: () => browser.close() };
}
