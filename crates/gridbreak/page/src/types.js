// The shapes of what the server sends, for the type checker alone. `play/board.rs` and `play/trace.rs` define them.

/** @typedef {[number, number]} Point The column and the row. */
/** @typedef {"route" | "rescue"} Problem */

/**
 * @typedef {object} Board
 * @property {Problem} problem
 * @property {number} width
 * @property {number} height
 * @property {string} cells Row by row: `.` is floor, `#` a door and `*` a wall.
 * @property {[Point, Point]} ends The start and the goal, or the prisoners.
 */

/**
 * @typedef {object} Search
 * @property {string} name
 * @property {number | null} cost
 * @property {number} nanoseconds
 * @property {number[][]} groups Sets of cells.
 * @property {number[]} visits For each visit, the number of its group.
 * @property {{side: number, offset: Point} | null} tiling
 */

/** @typedef {{title: string, costs: (number | null)[]}} Field Its grid has a ring of floor around the board. */

/**
 * @typedef {object} Trace
 * @property {Search[]} searches
 * @property {string[]} summary
 * @property {Point[][]} routes
 * @property {Point[]} opened
 * @property {Point | null} meeting
 * @property {Field[]} fields
 * @property {string} text
 * @property {string | null} flags
 */

/** @typedef {{solver: string, role: string, median_ns: number, ratio: number, standing: string | null}} Row */
/** @typedef {{rows: Row[], advice: string, warnings: string[]}} Ranking */

/**
 * For each question, its answer.
 * @typedef {object} Answers
 * @property {object} alive
 * @property {{board: Board | null, workloads: {name: string, summary: string}[], longestSide: number}} start
 * @property {Board} generate
 * @property {{board: Board, cases: number, notes: string[]}} read
 * @property {Trace} trace
 * @property {Ranking} race
 */

export {};
