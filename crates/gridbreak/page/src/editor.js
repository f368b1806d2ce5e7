// Drawing on the board and moving its ends, with a pointer or with the keyboard.

/** @import {Board, Point} from "./types.js" */
/** @import {GridCanvas} from "./canvas.js" */
import { withEnd, withLine } from "./board.js";
import { PIN } from "./canvas.js";
import { choose, chosen } from "./dom.js";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Editor {
  /** The keyboard's cell, while a panel has the keyboard. @type {Point | null} */
  cursor = null;
  #board;
  #onEdit;

  /**
   * @param {() => Board} board Gives the present one.
   * @param {(board: Board) => void} onEdit It is also called if only the cursor has moved.
   */
  constructor(board, onEdit) {
    this.#board = board;
    this.#onEdit = onEdit;
    // Where a finger would draw, it could not scroll.
    if (matchMedia("(pointer: coarse)").matches) choose("tool", "");
  }

  /** @param {GridCanvas} canvas */
  attach(canvas) {
    const { element } = canvas;
    element.onpointerdown = (event) => this.#startDrag(canvas, event);
    element.onpointerup = element.onpointercancel = () => (element.onpointermove = null);
    // A drag of an end must not scroll the page, whatever the tool is.
    element.addEventListener("touchmove", (event) => element.onpointermove && event.preventDefault(), { passive: false });
    element.onkeydown = (event) => this.#press(event);
    element.onblur = () => this.#moveCursor(null);
  }

  /** @param {GridCanvas} canvas @param {PointerEvent} down */
  #startDrag(canvas, down) {
    const [before, tool] = [this.#board(), chosen("tool")];
    const position = (/** @type {PointerEvent} */ event) => {
      const box = canvas.element.getBoundingClientRect();
      const scale = before.width / box.width;
      return /** @type {Point} */ ([(event.clientX - box.left) * scale, (event.clientY - box.top) * scale]);
    };
    const [x, y] = position(down);
    const gaps = before.ends.map((end) => canvas.pinAt(end)).map((pin) => Math.hypot(pin[0] - x, pin[1] - y));
    const pixels = down.pointerType === "touch" ? 2.5 * PIN : PIN;
    const nearest = Math.min(...gaps);
    const end = nearest <= Math.max(0.5, (pixels * before.width) / canvas.element.clientWidth) ? gaps.indexOf(nearest) : null;
    if (down.button !== 0 || (end === null && !tool)) return;

    let last = this.#inside([x, y]);
    canvas.element.setPointerCapture(down.pointerId);
    canvas.element.onpointermove = (event) => {
      const cell = this.#inside(position(event));
      // An end is moved on the board as it was, so that it leaves no trail of floor.
      this.#onEdit(end === null ? withLine(this.#board(), last, cell, tool) : withEnd(before, end, cell));
      last = cell;
    };
    if (end === null) this.#onEdit(withLine(before, last, last, tool));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [arrow, tool, board] = [ARROWS[event.key], chosen("tool"), this.#board()];
    const isOurs = arrow || [" ", "Enter", "1", "2"].includes(event.key);
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const from = this.#inside(this.cursor ?? [board.width / 2, board.height / 2]);
    const to = arrow ? this.#inside([from[0] + arrow[0], from[1] + arrow[1]]) : from;
    this.#moveCursor(to);
    if (event.key === "1" || event.key === "2") this.#onEdit(withEnd(board, Number(event.key) - 1, to));
    else if (tool && (!arrow || event.shiftKey)) this.#onEdit(withLine(board, from, to, tool));
  }

  /** @param {Point | null} cursor */
  #moveCursor(cursor) {
    this.cursor = cursor;
    this.#onEdit(this.#board());
  }

  /** The nearest cell to a position. @param {Point} position @returns {Point} */
  #inside([x, y]) {
    const { width, height } = this.#board();
    return [Math.min(Math.max(Math.floor(x), 0), width - 1), Math.min(Math.max(Math.floor(y), 0), height - 1)];
  }
}
