/** Checks the options that `run` and `explore` share. */

import type { SnippetOptions } from "./types.ts";

const MAX_CORES = 256;

export function demand(holds: boolean, rule: string): void {
  if (!holds) throw new TypeError(rule);
}

export function snippetFor(source: string, { cores, debug, fileName = "Main.kt" }: SnippetOptions) {
  demand(typeof source === "string", "source must be a string");
  demand(
    cores === undefined || (Number.isInteger(cores) && cores >= 1 && cores <= MAX_CORES),
    `cores must be a whole number from 1 to ${MAX_CORES}`,
  );
  demand(typeof fileName === "string", "fileName must be a string");
  return { source, fileName, cores, debug: !!debug };
}
