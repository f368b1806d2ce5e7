// One solver's panel.

/** @import {Board, Point, Search, Trace} from "./types.js" */
/** @import {Palette} from "./canvas.js" */
import { GridCanvas, css, ramp } from "./canvas.js";
import { counted, duration, make } from "./dom.js";

/** For each solver, in the order of the panels, what to look for. */
export const HINTS = {
  textbook: "The tutorials' program never stops early, so it visits every cell that it can reach.",
  deque: "It floods all the floor in reach before it opens another door, and stops once the answer is certain.",
  heap: "It visits much the same cells as the deque, but each visit sifts through a heap.",
  dial: "It visits much the same cells again, with no branch for the processor to mispredict.",
  bitpacked: "One visit floods a whole patch of a tile. Step through it, and count the visits.",
  sweep: "With no queue, it lowers a whole diagonal at once, back and forth until nothing changes. The diagonal wraps at the edge.",
};

/** A cell counts as just visited for this share of a search. */
const TRAIL = 0.025;

/**
 * What a panel shows at one moment.
 * @typedef {object} View
 * @property {Board} board
 * @property {Palette} palette
 * @property {Trace | null} trace
 * @property {Search | undefined} search
 * @property {number} visits How many it has made.
 * @property {boolean} hasEnded
 * @property {Point | null} cursor
 */

export class Panel {
  canvas = new GridCanvas();
  #time = make("span");
  #bar = make("progress", { ariaHidden: "true" });
  #answer = make("strong", { className: "answer" });
  #visits = make("span", { className: "visits" });
  /** @type {Partial<View>} */
  #drawn = {};
  /** For each cell, the number of its latest visit, from 1; or 0. */
  #latest = new Uint32Array();

  /** @param {string} name @param {string} hint */
  constructor(name, hint) {
    this.name = name;
    Object.assign(this.canvas.element, { tabIndex: 0, role: "application", ariaLabel: `The grid, as ${name} searches it` });
    this.canvas.element.setAttribute("aria-describedby", "keys");
    this.element = make(
      "figure",
      { id: name },
      make("h3", {}, name, this.#time),
      this.canvas.element,
      this.#bar,
      make("p", { className: "counts" }, this.#answer, " ", this.#visits),
      make("p", { className: "note" }, hint),
    );
  }


  /** @param {View} view */
  draw(view) {
    const keys = /** @type {(keyof View)[]} */ (Object.keys(view));
    if (keys.every((key) => view[key] === this.#drawn[key])) return;
    this.#catchUp(view);
    this.#drawn = view;
    this.#paintCells(view);
    this.#drawMarks(view);

    const { search, visits, hasEnded } = view;
    const all = search?.visits.length ?? 0;
    const answer = search?.cost == null ? "Unreachable," : `${counted(search.cost, "door")},`;
    this.#time.textContent = search ? duration(search.nanoseconds) : "";
    this.#answer.textContent = hasEnded ? answer : "";
    this.#visits.textContent = hasEnded ? `in ${counted(all, "visit")}` : `${visits.toLocaleString("en")} of ${counted(all, "visit")}`;
    this.#bar.value = hasEnded ? 1 : visits / Math.max(all, 1);
  }

  /** Plays the visits since the last picture, or all of them if the clock went back. @param {View} view */
  #catchUp({ board, search, visits }) {
    let done = this.#drawn.visits ?? Infinity;
    if (search !== this.#drawn.search || visits < done || this.#latest.length !== board.cells.length) {
      this.#latest = new Uint32Array(board.cells.length);
      done = 0;
    }
    for (; done < visits; done++) {
      for (const cell of cellsOf(search, done)) this.#latest[cell] = done + 1;
    }
  }

  /** @param {View} view */
  #paintCells({ board, palette, search, visits, hasEnded }) {
    const all = search?.visits.length ?? 1;
    const shade = ramp(palette);
    this.canvas.paint(board, palette, (cell) => {
      const visit = this.#latest[cell];
      if (!visit) return palette.floor;
      if (hasEnded || visits - visit > TRAIL * all) return shade(visit / all);
      return visit === visits ? palette.current : palette.recent;
    });
  }

  /** @param {View} view */
  #drawMarks({ board, palette, trace, search, visits, hasEnded, cursor }) {
    const { canvas } = this;
    const pointOf = (/** @type {number} */ cell) => /** @type {Point} */ ([cell % board.width, Math.floor(cell / board.width)]);
    const current = hasEnded ? [] : cellsOf(search, visits - 1).map(pointOf);
    if (search?.tiling) {
      const { side, offset } = search.tiling;
      for (let y = -offset[1]; y < board.height; y += side) {
        for (let x = -offset[0]; x < board.width; x += side) {
          const isVisited = current.some((it) => it[0] >= x && it[0] < x + side && it[1] >= y && it[1] < y + side);
          canvas.square([x, y], side, css(palette.ink), isVisited ? 3.5 : 1);
        }
      }
    } else if (current.length === 1) {
      for (const point of current) canvas.spot(point, css(palette.current));
    }
    if (hasEnded && trace) {
      for (const route of trace.routes) canvas.line(route, css(palette.route));
      for (const door of trace.opened) canvas.spot(door, css(palette.opened));
      if (trace.meeting) canvas.pin(trace.meeting, "M");
    }
    canvas.pin(board.ends[1], board.problem === "route" ? "G" : "2");
    canvas.pin(board.ends[0], board.problem === "route" ? "S" : "1");
    if (cursor) {
      canvas.square([cursor[0] - 0.5, cursor[1] - 0.5], 2, "#fff", 4);
      canvas.square([cursor[0] - 0.5, cursor[1] - 0.5], 2, "#000", 2);
    }
  }
}

/** The cells of one `visit`, from 0. @param {Search | undefined} search @param {number} visit */
function cellsOf(search, visit) {
  return search?.groups[search.visits[visit] ?? -1] ?? [];
}
