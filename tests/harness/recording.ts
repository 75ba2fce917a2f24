/** What counts as the observable result of a run, the same for real Kotlin and for Coroscope. */

import { readFileSync } from "node:fs";

export type Exit = number | "hang";

export interface Outcome {
  stdout: string[];
  /** The first line of each uncaught exception's report. */
  uncaught: string[];
  exit: Exit;
}

/** The .json beside a case: either kotlinc's errors, or every distinct outcome, commonest first. */
export type Recording = { recorded_on: string } & (
  | { errors: { line: number; message: string }[] }
  | { debug: boolean; outcomes: (Outcome & { seen: number })[] }
);

export function recordingPath(source: string): string {
  return source.replace(/\.kt$/, ".json");
}

export function readRecording(source: string): Recording {
  return JSON.parse(readFileSync(recordingPath(source), "utf8"));
}

export function observe(stdout: string, stderr: string, exit: Exit): Outcome {
  const uncaught = maskedLines(stderr).filter((line) => line.startsWith("Exception in thread"));
  return { stdout: maskedLines(stdout), uncaught, exit };
}

/** Hides what differs between any two JVM runs: identity hashes, the numbers of lambdas, and which pool worker took the task. */
function maskedLines(text: string): string[] {
  const lines = text
    .replace(/(?<=\S)@[0-9a-f]{4,8}\b/g, "@HASH")
    .replace(/(?<=\$\$Lambda)(\$\d+)?\/0x[0-9a-f]+/g, "")
    .replace(/DefaultDispatcher-worker-\d+/g, "DefaultDispatcher-worker-N")
    .split(/\r\n|\n|\r/);
  if (lines.at(-1) === "") lines.pop();
  return lines;
}
