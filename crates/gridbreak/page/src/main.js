// The page holds one board. After each edit it asks the server for a trace, and then plays that back. It never searches.

/** @import {Board, Problem, Trace} from "./types.js" */
import { ask, watchServer } from "./api.js";
import { withProblem } from "./board.js";
import { readPalette } from "./canvas.js";
import { Clock } from "./clock.js";
import { choose, chosen, find, make } from "./dom.js";
import { Editor } from "./editor.js";
import { drawFields } from "./fields.js";
import { HINTS, Panel } from "./panel.js";
import { clearRanking, offerRace } from "./ranking.js";
import { Sources } from "./sources.js";

const main = find("main", HTMLElement);
const panels = Object.entries(HINTS).map(([name, hint]) => new Panel(name, hint));
const clock = new Clock(drawPanels);
const editor = new Editor(() => board, edit);

/** @type {Board} */
let board = { problem: "route", width: 1, height: 1, cells: ".", ends: [[0, 0], [0, 0]] };
/** That of the board, or of what it was a few edits ago. @type {Trace | null} */
let trace = null;
let palette = readPalette();
let isTracing = false;

function drawPanels() {
  for (const panel of panels.filter((it) => !it.element.hidden)) {
    const search = clock.searches.find((it) => it.name === panel.name);
    const [visits, hasEnded] = search ? [clock.visitsOf(search), clock.hasEnded(search)] : [0, false];
    panel.draw({ board, palette, trace, search, visits, hasEnded, cursor: editor.cursor });
  }
}

/** Draws everything afresh, as after a new trace or a change of size. */
function redraw() {
  palette = readPalette();
  const shown = panels.filter((panel) => !panel.element.hidden).map((panel) => panel.name);
  clock.follow(trace?.searches.filter((search) => shown.includes(search.name)) ?? []);
  drawFields(board, trace, palette);
}

/** Takes an edited board. The clock stays where it is. @param {Board} edited */
function edit(edited) {
  if (edited !== board) {
    board = edited;
    clearRanking();
    retrace();
  }
  drawPanels();
}

/** Takes another board, and plays it from the start. @param {Board} other */
function load(other) {
  trace = null;
  choose("problem", other.problem);
  find("#width", HTMLInputElement).valueAsNumber = Math.max(2, other.width);
  find("#height", HTMLInputElement).valueAsNumber = Math.max(2, other.height);
  clock.searches = [];
  edit(other);
  clock.restart();
}

/** Only one trace is asked for at a time. The edits that are made meanwhile share the next. */
async function retrace() {
  if (isTracing) return;
  isTracing = true;
  main.ariaBusy = "true";
  for (let sent; sent !== board; ) {
    sent = board;
    const found = await ask("trace", sent);
    if (found && sent.width === board.width && sent.height === board.height && sent.problem === board.problem) {
      trace = found;
      find("#summary", HTMLElement).textContent = found.summary.slice(0, 2).join(" ");
      sources?.show(sent, found);
      redraw();
    }
  }
  isTracing = false;
  main.ariaBusy = "false";
}

for (const { name, element, canvas } of panels) {
  find("#panels", HTMLElement).append(element);
  editor.attach(canvas);
  const box = make("input", { type: "checkbox", checked: true, value: name });
  box.onchange = () => {
    element.hidden = !box.checked;
    redraw();
  };
  find("#shown", HTMLElement).append(make("label", {}, box, ` ${name}`));
  find("#stepped", HTMLElement).append(make("option", { value: name, selected: name === "bitpacked" }, `step: ${name}`));
}
find("#problem", HTMLElement).onchange = () => load(withProblem(board, /** @type {Problem} */ (chosen("problem"))));
matchMedia("(prefers-color-scheme: dark)").onchange = redraw;
addEventListener("resize", redraw);
offerRace(() => board);

const start = await ask("start");
const sources = start && new Sources(start, load);
if (start?.board) load(start.board);
else sources?.generate();
watchServer();
