// Where a board comes from: a workload, or pasted text. And the way back out, as text.

/** @import {Answers, Board, Trace} from "./types.js" */
import { ask } from "./api.js";
import { chosen, find, make } from "./dom.js";

const workload = find("#workload", HTMLSelectElement);
const density = find("#density", HTMLInputElement);
const sides = /** @type {const} */ ([find("#width", HTMLInputElement), find("#height", HTMLInputElement)]);
const text = find("#text", HTMLTextAreaElement);
const caseNumber = find("#case", HTMLInputElement);
const note = find("#text-note", HTMLElement);

export class Sources {
  #seed = 1;
  /** Counts the requests, so that a slow answer cannot replace a later one. */
  #requests = 0;
  /** The board that the text was read into. Until that is edited, the text stays, with its other cases. @type {Board | null} */
  #pasted = null;
  /** The present board as text. */
  #ownText = "";
  #onBoard;

  /** @param {Answers["start"]} start @param {(board: Board) => void} onBoard */
  constructor({ workloads, longestSide }, onBoard) {
    this.#onBoard = onBoard;
    workload.append(...workloads.map(({ name, summary }) => make("option", { value: name, title: summary }, name)));
    for (const side of sides) Object.assign(side, { max: longestSide, onchange: () => this.generate() });
    workload.onchange = density.oninput = () => this.generate();
    find("#generate", HTMLButtonElement).onclick = () => {
      this.#seed++;
      this.generate();
    };
    find("#load", HTMLButtonElement).onclick = caseNumber.onchange = () => this.#read();
    text.onpaste = (event) => {
      event.preventDefault();
      text.value = event.clipboardData?.getData("text") ?? "";
      caseNumber.value = "1";
      this.#read();
    };
    find("#copy", HTMLButtonElement).onclick = () => this.#copy();
  }

  async generate() {
    const isRandom = workload.value === "random";
    density.disabled = !isRandom;
    find("#density-shown", HTMLElement).textContent = density.value;
    if (!sides.every((side) => side.reportValidity())) return;
    const request = ++this.#requests;
    const board = await ask("generate", {
      problem: chosen("problem"),
      workload: isRandom ? `random-${density.value}` : workload.value,
      width: sides[0].valueAsNumber,
      height: sides[1].valueAsNumber,
      seed: this.#seed,
    });
    if (board && request === this.#requests) this.#onBoard(board);
  }

  /** Shows a `board` as text. @param {Board} board @param {Trace} trace */
  show(board, trace) {
    this.#ownText = trace.text;
    if (board === this.#pasted) return;
    text.value = trace.text;
    caseNumber.value = "1";
    note.textContent = trace.flags
      ? `1261 has no walls, and its ends are the corners. So this is a matrix: give it to gridbreak solve ${trace.flags}`
      : "This is the judge's input. Paste your own here to load it.";
  }

  async #read() {
    if (!caseNumber.reportValidity()) return;
    const request = ++this.#requests;
    const refuse = (/** @type {string} */ reason) => (note.textContent = `Not loaded: ${reason}`);
    const found = await ask("read", { text: text.value, case: caseNumber.valueAsNumber }, refuse);
    if (!found || request !== this.#requests) return;
    note.textContent = [`Loaded case ${caseNumber.value} of ${found.cases}.`, ...found.notes].join(" ");
    this.#pasted = found.board;
    this.#onBoard(found.board);
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(this.#ownText);
      find("#copy", HTMLButtonElement).textContent = "Copied";
      setTimeout(() => (find("#copy", HTMLButtonElement).textContent = "Copy"), 1500);
    } catch {
      text.value = this.#ownText;
      text.select();
      note.textContent = "The browser allows no copying from here. The text is selected, so copy it yourself.";
    }
  }
}
