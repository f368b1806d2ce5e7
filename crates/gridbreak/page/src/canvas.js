// Drawing a grid: a pixel for each cell, scaled up, with marks on top. Marks are placed in cells.

/** @import {Point} from "./types.js" */
import { make } from "./dom.js";

/** @typedef {[number, number, number]} Colour */
/** @typedef {Record<(typeof NAMES)[number], Colour>} Palette */

const NAMES = /** @type {const} */ (["ink", "floor", "wall", "early", "late", "recent", "current", "route", "opened"]);
/** A door has this share of the brightness that floor would have, so it shows under any shading. */
const DOOR_BRIGHTNESS = 0.72;
/** The radius of an end's pin, in CSS pixels. */
export const PIN = 9;

/** The colours of the style sheet, for the present theme. */
export function readPalette() {
  const style = getComputedStyle(document.documentElement);
  const entries = NAMES.map((name) => {
    const number = parseInt(style.getPropertyValue(`--${name}`).trim().slice(1), 16);
    return [name, [number >> 16, (number >> 8) & 255, number & 255]];
  });
  return /** @type {Palette} */ (Object.fromEntries(entries));
}

/** The shades from early to late, and a function that picks one by a share from 0 to 1. @param {Palette} palette */
export function ramp({ early, late }) {
  const shades = Array.from({ length: 65 }, (_, step) => {
    const mix = (/** @type {0 | 1 | 2} */ part) => early[part] + ((late[part] - early[part]) * step) / 64;
    return /** @type {Colour} */ ([mix(0), mix(1), mix(2)]);
  });
  return (/** @type {number} */ share) => shades[Math.round(64 * share)] ?? late;
}

/** @param {Colour} colour */
export function css(colour) {
  return `rgb(${colour.join(" ")})`;
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw");
  return context;
}

export class GridCanvas {
  element = make("canvas");
  #context = contextOf(this.element);
  #cells = contextOf(make("canvas"));
  #image = new ImageData(1, 1);
  /** A CSS pixel, in cells. */
  #pixel = 1;

  /**
   * Starts a picture with its cells. Walls and doors take their own colours, on top of `colourOf`.
   * @param {{width: number, height: number, cells: string}} grid
   * @param {Palette} palette
   * @param {(index: number) => Colour} colourOf
   */
  paint({ width, height, cells }, palette, colourOf) {
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#cells.canvas, { width, height });
      this.element.style.setProperty("--shape", String(width / height));
    }
    const { data } = this.#image;
    for (let index = 0; index < cells.length; index++) {
      const [red, green, blue] = cells[index] === "*" ? palette.wall : colourOf(index);
      const brightness = cells[index] === "#" ? DOOR_BRIGHTNESS : 1;
      data[4 * index] = red * brightness;
      data[4 * index + 1] = green * brightness;
      data[4 * index + 2] = blue * brightness;
      data[4 * index + 3] = 255;
    }
    this.#cells.putImageData(this.#image, 0, 0);

    const shown = Math.max(1, this.element.clientWidth);
    const pixels = Math.round(shown * devicePixelRatio);
    const size = { width: pixels, height: Math.max(1, Math.round((pixels * height) / width)) };
    if (this.element.width !== size.width || this.element.height !== size.height) Object.assign(this.element, size);
    this.#pixel = width / shown;
    this.#context.setTransform(size.width / width, 0, 0, size.height / height, 0, 0);
    this.#context.imageSmoothingEnabled = false;
    this.#context.drawImage(this.#cells.canvas, 0, 0);
  }

  /** The outline of some cells. @param {Point} corner @param {number} side @param {string} colour @param {number} pixels */
  square([x, y], side, colour, pixels) {
    Object.assign(this.#context, { strokeStyle: colour, lineWidth: pixels * this.#pixel });
    this.#context.strokeRect(x, y, side, side);
  }

  /** A line through the centres of some cells, with a pale casing. @param {Point[]} points @param {string} colour */
  line(points, colour) {
    const context = this.#context;
    context.beginPath();
    for (const [x, y] of points) context.lineTo(x + 0.5, y + 0.5);
    const width = Math.max(0.25, 2.2 * this.#pixel);
    for (const [strokeStyle, lineWidth] of [["#fff", width + 2 * this.#pixel], [colour, width]]) {
      Object.assign(context, { strokeStyle, lineWidth, lineJoin: "round" });
      context.stroke();
    }
  }

  /** A square on a cell, which is never too small to see. @param {Point} point @param {string} colour */
  spot([x, y], colour) {
    const side = Math.max(0.6, 5.5 * this.#pixel);
    const corner = /** @type {Point} */ ([x + 0.5 - side / 2, y + 0.5 - side / 2]);
    this.#context.fillStyle = colour;
    this.#context.fillRect(...corner, side, side);
    this.square(corner, side, "#000", 1.2);
  }

  /** Where the pin of a cell is drawn, in cells: at its centre, or as near as the edge allows. @param {Point} point @returns {Point} */
  pinAt([x, y]) {
    const radius = PIN * this.#pixel;
    const inside = (/** @type {number} */ at, /** @type {number} */ side) =>
      Math.min(Math.max(at + 0.5, Math.min(radius, side / 2)), Math.max(side - radius, side / 2));
    return [inside(x, this.#image.width), inside(y, this.#image.height)];
  }

  /** @param {Point} point @param {string} letter */
  pin(point, letter) {
    const context = this.#context;
    context.beginPath();
    context.arc(...this.pinAt(point), (PIN - 1) * this.#pixel, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: "#161b22", strokeStyle: "#fff", lineWidth: 1.5 * this.#pixel });
    context.fill();
    context.stroke();
    this.#write(this.pinAt(point), letter, "#fff", 11);
  }

  /** A number in a cell, if there is room to read it. @param {Point} point @param {number} number @param {string} colour */
  number([x, y], number, colour) {
    if (this.#pixel <= 1 / 14) this.#write([x + 0.5, y + 0.5], String(number), colour, Math.min(14, 0.6 / this.#pixel));
  }

  /** @param {Point} centre @param {string} text @param {string} colour @param {number} pixels */
  #write(centre, text, colour, pixels) {
    const context = this.#context;
    context.save();
    // Browsers round a font's size, so the text is drawn in pixels and not in cells.
    context.transform(this.#pixel, 0, 0, this.#pixel, ...centre);
    Object.assign(context, { fillStyle: colour, font: `bold ${pixels}px sans-serif`, textAlign: "center", textBaseline: "middle" });
    context.fillText(text, 0, 0.5);
    context.restore();
  }
}
