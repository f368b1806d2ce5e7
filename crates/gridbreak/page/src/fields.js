// The three searches of a rescue, and their sum.

/** @import {Board, Point, Trace} from "./types.js" */
/** @import {Palette} from "./canvas.js" */
import { GridCanvas, ramp } from "./canvas.js";
import { find, make } from "./dom.js";

/** @param {Board} board @param {Trace | null} trace @param {Palette} palette */
export function drawFields(board, trace, palette) {
  const section = find("#rescue", HTMLElement);
  section.hidden = board.problem !== "rescue";
  if (!trace?.fields.length) return;
  const grid = inRing(board);
  const inside = (/** @type {Point} */ [x, y]) => /** @type {Point} */ ([x + 1, y + 1]);
  const shade = ramp(palette);
  const panels = trace.fields.map((field) => ({ ...field, canvas: new GridCanvas() }));
  find("#fields", HTMLElement).replaceChildren(
    ...panels.map(({ title, canvas }) => make("figure", {}, make("p", {}, title), canvas.element)),
  );
  for (const { title, costs, canvas } of panels) {
    const reached = costs.filter((cost) => cost !== null);
    const [least, most] = [Math.min(...reached), Math.max(...reached)];
    Object.assign(canvas.element, { role: "img", ariaLabel: title });
    canvas.paint(grid, palette, (cell) => {
      const cost = costs[cell];
      if (cost == null) return palette.floor;
      return cost === least ? palette.recent : shade((cost - least) / (most - least));
    });
    for (const [cell, cost] of costs.entries()) {
      if (cost !== null) canvas.number([cell % grid.width, Math.floor(cell / grid.width)], cost, "#000");
    }
    board.ends.forEach((end, number) => canvas.pin(inside(end), String(number + 1)));
    if (trace.meeting) canvas.pin(inside(trace.meeting), "M");
  }
  const key = "Each is drawn inside a ring of floor, which is the outside, and its cheapest cells are yellow.";
  find("#arithmetic", HTMLElement).textContent = [key, ...trace.summary.slice(2)].join(" ");
}

/** @param {Board} board */
function inRing({ width, height, cells }) {
  const rows = Array.from({ length: height }, (_, y) => `.${cells.slice(y * width, (y + 1) * width)}.`);
  const edge = ".".repeat(width + 2);
  return { width: width + 2, height: height + 2, cells: edge + rows.join("") + edge };
}
