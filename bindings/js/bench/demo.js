// Times the demo's frames at 100,000 rows while scrolling and typing. `node bench/demo.js FILE`
// also saves the picture for the README.

import { openDemo } from "../test/browser.js";

const { page, choose, type, close } = await openDemo();

async function timeFrames(activity, work) {
  await page.evaluate(() => {
    const times = (window.times = []);
    const note = (time) =>
      times.push(time) && times === window.times && requestAnimationFrame(note);
    requestAnimationFrame(note);
  });
  await work();
  const times = await page.evaluate(() => window.times);
  const gaps = times.slice(1).map((time, at) => time - times[at]);
  gaps.sort((a, b) => a - b);
  const at = (share) => gaps[Math.floor(share * (gaps.length - 1))].toFixed(0);
  console.log(`${activity}: median ${at(0.5)} ms, 95% ${at(0.95)} ms, longest ${at(1)} ms a frame`);
}

if (process.argv[2]) {
  await choose("A slip");
  await page.screenshot({ path: process.argv[2] });
}
await choose("100,000 rows");
await timeFrames("typing", async () => {
  await page.keyboard.type("FENWICK #40024", { delay: 150 });
  await type("", "Enter");
});
console.log(await page.textContent("#status"));
await timeFrames("scrolling", () =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 200; frame++) {
      document.getElementById("sheet").scrollTop += 15_000;
      await new Promise(requestAnimationFrame);
    }
  }),
);
await close();
