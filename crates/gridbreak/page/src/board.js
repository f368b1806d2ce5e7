// Edits of a board. Each gives a new one, or the same one if nothing changes.

/** @import {Board, Point, Problem} from "./types.js" */

/** @param {Point} a @param {Point} b */
export function isSame(a, b) {
  return a[0] === b[0] && a[1] === b[1];
}

/** @param {Board} board @param {Point} point @param {string} symbol @returns {Board} */
function withCell(board, [x, y], symbol) {
  const index = y * board.width + x;
  if (board.cells[index] === symbol) return board;
  return { ...board, cells: board.cells.slice(0, index) + symbol + board.cells.slice(index + 1) };
}

/**
 * Draws a line of cells, as a quick pointer skips some. The ends' own cells stay as they are.
 * @param {Board} board @param {Point} from @param {Point} to @param {string} symbol
 */
export function withLine(board, from, to, symbol) {
  const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1);
  for (let step = 0; step <= steps; step++) {
    const along = (/** @type {0 | 1} */ axis) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
    const point = /** @type {Point} */ ([along(0), along(1)]);
    if (!board.ends.some((end) => isSame(end, point))) board = withCell(board, point, symbol);
  }
  return board;
}

/**
 * Moves an end, unless the other is there. Its cell becomes floor, as the judges' ends are.
 * @param {Board} board @param {number} end 0 or 1 @param {Point} point @returns {Board}
 */
export function withEnd(board, end, point) {
  const [first, second] = board.ends;
  if (isSame(point, end === 0 ? second : first)) return board;
  return { ...withCell(board, point, "."), ends: end === 0 ? [point, second] : [first, point] };
}

/**
 * The same cells with the other `problem`: a route between the corners, or prisoners near the middle.
 * @param {Board} board @param {Problem} problem @returns {Board}
 */
export function withProblem(board, problem) {
  const inset = problem === "rescue" ? 0.4 : 0;
  const [x, y] = [Math.floor((board.width - 1) * inset), Math.floor((board.height - 1) * inset)];
  const ends = /** @type {[Point, Point]} */ ([[x, y], [board.width - 1 - x, board.height - 1 - y]]);
  return { ...withCell(withCell(board, ends[0], "."), ends[1], "."), problem, ends };
}
