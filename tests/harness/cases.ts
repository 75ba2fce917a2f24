/** Holds any way of running Coroscope against what real Kotlin did with each program under tests/cases. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { describe, it } from "node:test";
import { isDeepStrictEqual } from "node:util";
import type { Mode, RunOptions, RunResult } from "../../www/coroscope.ts";
import { type Outcome, observe, type Recording, readRecording } from "./recording.ts";

const CASES = resolve(import.meta.dirname, "../cases");
export const CASE_TIME_LIMIT_MS = 20_000;

export interface Case {
  path: string;
  source: string;
  debug: boolean;
  recording: Recording;
}

export type Observed = Outcome | { errors: { line: number; message: string }[] };

export function readCase(path: string): Case {
  const recording = readRecording(path);
  return { path, source: readFileSync(path, "utf8"), debug: "debug" in recording && recording.debug, recording };
}

/** Relative to tests/cases. $CASES narrows them to those that contain it. */
export function caseNames(): string[] {
  const files = readdirSync(CASES, { recursive: true, encoding: "utf8" });
  return files.filter((file) => file.endsWith(".kt") && file.includes(process.env.CASES ?? "")).sort();
}

export function caseNamed(name: string): Case {
  return readCase(join(CASES, name));
}

export function describeCases(where: string, mode: Mode, run: (subject: Case) => Promise<Observed>, concurrency = 1) {
  describe(`cases ${where}, ${mode}`, { concurrency }, () => {
    for (const name of caseNames()) {
      it(name, async () => {
        const subject = caseNamed(name);
        assertAsRecorded(subject, mode, await run(subject));
      });
    }
  });
}

/** Runs a case through the module's `run`, wherever that is. */
export async function throughModule(
  run: (source: string, options: RunOptions) => Promise<RunResult>,
  { path, source, debug }: Case,
  mode: Mode,
): Promise<Observed> {
  const result = await run(source, { mode, debug, fileName: basename(path), timeLimitMs: CASE_TIME_LIMIT_MS });
  assert.equal(result.mode, mode);
  if (result.status === "rejected") return { errors: result.diagnostics.filter((each) => each.severity === "error") };
  const exit = result.status === "deadlock" ? "hang" : result.exitCode;
  return observe(result.stdout, result.stderr, exit ?? assert.fail(result.reason));
}

export function assertAsRecorded({ recording, source }: Case, mode: Mode, observed: Observed): void {
  if ("errors" in recording) {
    const lines = recording.errors.map((error) => error.line);
    const ours = "errors" in observed ? observed.errors : [];
    const agrees = ours.some(({ line }) => lines.includes(line));
    const excused = ours.some(({ message }) => message.includes("not supported"));
    assert.ok(agrees && !excused, `should be rejected at line ${lines.join(" or ")}: ${JSON.stringify(observed)}`);
    return;
  }
  if ("errors" in observed) assert.fail(`rejected: ${JSON.stringify(observed.errors[0])}`);

  const outcomes = recording.outcomes.map(({ seen: _, ...outcome }) => outcome);
  if (outcomes.some((outcome) => isDeepStrictEqual(outcome, observed))) return;
  const commonest = outcomes[0] as Outcome;
  const racy = mode === "live" && outcomes.length > 1;
  if (!racy) assert.deepEqual(observed, commonest);

  // A racy program has legal orders that its recording never saw. It names those that matter: `// always: A before B`.
  const inAnyOrder = (outcome: Outcome) => ({ ...outcome, stdout: outcome.stdout.toSorted() });
  assert.deepEqual(inAnyOrder(observed), inAnyOrder(commonest));
  for (const [, first = "", second = ""] of source.matchAll(/^\/\/ always: (.+) before (.+)$/gm)) {
    const [firstAt, secondAt] = [observed.stdout.indexOf(first), observed.stdout.indexOf(second)];
    assert.ok(firstAt >= 0 && firstAt < secondAt, `"${first}" should come before "${second}": ${observed.stdout}`);
  }
}
