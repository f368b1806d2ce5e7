// The clock of all panels, and its controls.

/** @import {Search} from "./types.js" */
import { duration, find } from "./dom.js";

/** At the normal speed, the slowest search takes this long. */
const LENGTH_MS = 10_000;

export class Clock {
  /** From 0 to 1, which is when the slowest search ends. */
  position = 0;
  /** Those whose panels are shown. @type {Search[]} */
  searches = [];
  #isPlaying = false;
  /** The time of the last frame, while one is requested. @type {number | null} */
  #lastFrame = null;
  #onChange;
  #button = find("#play", HTMLButtonElement);
  #slider = find("#position", HTMLInputElement);
  #now = find("#now", HTMLElement);
  #pace = find("#pace", HTMLSelectElement);
  #speed = find("#speed", HTMLSelectElement);
  #stepped = find("#stepped", HTMLSelectElement);

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#button.onclick = () => (this.#isPlaying ? this.#stopAt(this.position) : this.#play());
    this.#slider.oninput = () => this.#stopAt(this.#slider.valueAsNumber / Number(this.#slider.max));
    this.#pace.onchange = () => this.#moveTo(this.position);
    find("#step", HTMLButtonElement).onclick = () => this.#step(1);
    find("#back", HTMLButtonElement).onclick = () => this.#step(-1);
  }

  /** Plays from the start. A user who has asked for less motion gets the end. */
  restart() {
    this.position = 0;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) this.#stopAt(1);
    else this.#play();
  }

  /** @param {Search[]} searches */
  follow(searches) {
    this.searches = searches;
    this.#moveTo(this.position);
  }

  /** How many visits a `search` has made by now. Each is taken to last as long as the others. @param {Search} search */
  visitsOf(search) {
    return Math.min(search.visits.length, Math.floor((search.visits.length * this.position) / this.#endOf(search)));
  }

  /** @param {Search} search */
  hasEnded(search) {
    return this.position >= this.#endOf(search);
  }

  #slowest() {
    return Math.max(1, ...this.searches.map((search) => search.nanoseconds));
  }

  /** The position at which a `search` ends. @param {Search} search */
  #endOf(search) {
    return this.#pace.value === "shared" ? search.nanoseconds / this.#slowest() : 1;
  }

  /** Moves by one visit of the chosen search. If that has none left, the next to end takes its place. @param {1 | -1} way */
  #step(way) {
    const inOrder = this.searches.toSorted((a, b) => this.#endOf(a) - this.#endOf(b));
    const running = inOrder.filter((it) => (way > 0 ? !this.hasEnded(it) : it.visits.length > 0));
    const search = running.find((it) => it.name === this.#stepped.value) ?? running[0];
    if (!search) return this.#stopAt(this.position);
    const share = (this.visitsOf(search) + way + 0.5) / Math.max(1, search.visits.length);
    this.#stopAt(Math.min(1, Math.max(0, share * this.#endOf(search))));
  }

  #play() {
    this.#isPlaying = true;
    this.#moveTo(this.position < 1 ? this.position : 0);
    if (this.#lastFrame === null) this.#requestFrame(performance.now());
  }

  /** @param {number} time */
  #requestFrame(time) {
    this.#lastFrame = time;
    requestAnimationFrame((now) => {
      this.#lastFrame = null;
      if (!this.#isPlaying) return;
      // A hidden tab gets no frames, and must not jump when it is shown again.
      const elapsed = this.searches.length ? Math.min(Math.max(now - time, 0), 100) : 0;
      const position = this.position + (elapsed * Number(this.#speed.value)) / LENGTH_MS;
      if (position >= 1) return this.#stopAt(1);
      this.#moveTo(position);
      this.#requestFrame(now);
    });
  }

  /** @param {number} position */
  #stopAt(position) {
    this.#isPlaying = false;
    this.#moveTo(position);
  }

  /** @param {number} position */
  #moveTo(position) {
    this.position = position;
    const isShared = this.#pace.value === "shared";
    const now = isShared ? duration(position * this.#slowest()) : `${Math.round(100 * position)}%`;
    this.#now.textContent = now;
    this.#slider.ariaValueText = now;
    this.#slider.valueAsNumber = position * Number(this.#slider.max);
    this.#button.textContent = this.#isPlaying ? "Pause" : position < 1 ? "Play" : "Replay";
    this.#onChange();
  }
}
