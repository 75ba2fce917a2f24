/** The public module, built as dist/coroscope.js. It runs in browsers and in Node. */

export type { Diagnostic, Mode, RunOptions, RunResult, Status, Trace } from "./engine/index.ts";
export { check, run } from "./engine/index.ts";
