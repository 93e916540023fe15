import { copyColumn, setUpPasting } from "./clipboard.js";
import { byId, element } from "./dom.js";
import { Grid } from "./grid.js";
import { Panel } from "./panel.js";
import { type Sample, SAMPLES } from "./samples.js";
import { Sheet } from "./sheet.js";

const sheet = new Sheet(render);
const grid = new Grid(sheet, render);
const panel = new Panel(sheet, grid);
const copy = byId("copy");

function render(): void {
  grid.render();
  panel.render();
  copy.textContent = "Copy the column";
}

function load({ table, examples }: Sample, name?: string): void {
  for (const button of buttons) button.ariaPressed = String(button.textContent === name);
  grid.row = grid.column = 0;
  sheet.load(table, examples);
  grid.reset(examples.length);
}

const buttons = Object.entries(SAMPLES).map(([name, make]) =>
  element("button", { onclick: () => load(make(), name) }, name),
);
byId("samples").append(...buttons);
setUpPasting((table) => load({ table, examples: [] }));
copy.addEventListener("click", () => {
  const cells = Array.from({ length: sheet.height }, (_, row) => sheet.text(row, sheet.output));
  copyColumn(cells).then(
    () => (copy.textContent = "Copied"),
    () => (copy.textContent = "The browser refused"),
  );
});
buttons[0].click();
