// The harness's ranking on the present grid.

/** @import {Board, Row} from "./types.js" */
import { ask } from "./api.js";
import { duration, find, make } from "./dom.js";

/** @type {Record<string, string>} */
const REMARKS = {
  wins: "wins",
  ties: "ties for first",
  undecided: "too noisy to tell",
  chooser: "picks a variant",
  control: "for reference",
};

const button = find("#race", HTMLButtonElement);
const output = find("#ranking", HTMLElement);

/** A ranking holds only for the grid that was raced. */
export function clearRanking() {
  output.replaceChildren();
}

/** @param {() => Board} board Gives the present one. */
export function offerRace(board) {
  button.onclick = async () => {
    const raced = board();
    button.ariaDisabled = "true";
    output.replaceChildren(make("p", {}, "Racing…"));
    const ranking = await ask("race", raced, (reason) => output.replaceChildren(make("p", {}, reason)));
    button.ariaDisabled = "false";
    if (!ranking || board() !== raced) return;
    output.replaceChildren(
      table(ranking.rows),
      make("p", {}, ranking.advice),
      ...ranking.warnings.map((warning) => make("p", { className: "note" }, warning)),
    );
  };
}

/** As in the terminal, the times follow from the ratios, which are measured side by side. @param {Row[]} rows */
function table(rows) {
  const inOrder = rows.toSorted((a, b) => a.ratio - b.ratio);
  const fastest = inOrder.find((row) => row.role === "variant")?.median_ns ?? 0;
  const line = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ cells) =>
    make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  const lines = inOrder.map(({ solver, ratio, standing, role }) =>
    line("td", [solver, duration(fastest * ratio), `${ratio.toFixed(2)}×`, REMARKS[standing ?? role] ?? ""]),
  );
  return make("table", {}, line("th", ["solver", "time", "ratio", ""]), ...lines);
}
