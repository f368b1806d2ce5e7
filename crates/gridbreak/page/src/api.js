// Questions to the server, and the notice that shows when it has gone.

/** @import {Answers} from "./types.js" */
import { find } from "./dom.js";

const HEARTBEAT_MS = 2000;
const GONE = "The server has stopped, so the panels no longer follow the grid. Run gridbreak play again.";

const message = find("#message", HTMLElement);

/** Shows a notice above the panels, or with none hides it. @param {string} [text] */
export function tell(text = "") {
  if (message.textContent !== text) message.textContent = text;
  message.hidden = !text;
}

/**
 * @template {keyof Answers} Q
 * @param {Q} question
 * @param {object} [body]
 * @param {(text: string) => void} [onRefusal] Gets the server's reason.
 * @returns {Promise<Answers[Q] | null>} Null if it was refused, or the server has gone.
 */
export async function ask(question, body = {}, onRefusal = tell) {
  try {
    const response = await fetch(`api/${question}`, { method: "POST", body: JSON.stringify(body) });
    if (message.textContent === GONE || question !== "alive") tell();
    if (response.ok) return await response.json();
    onRefusal(await response.text());
  } catch {
    tell(GONE);
  }
  return null;
}

export async function watchServer() {
  await ask("alive");
  setTimeout(watchServer, HEARTBEAT_MS);
}
