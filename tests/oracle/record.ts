/** `./build.sh record`: gives each FILE.kt a FILE.json that says what real Kotlin does with it. */

import { existsSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { type Recording, readRecording, recordingPath } from "../harness/recording.ts";
import { withOracle } from "./oracle.ts";

const DEFAULT_RUNS = 2;

const { values, positionals: sources } = parseArgs({ options: { runs: { type: "string" } }, allowPositionals: true });
const runs = values.runs === undefined ? undefined : Number(values.runs);
if (!sources.length || !sources.every((source) => source.endsWith(".kt")) || !((runs ?? 1) >= 1)) {
  console.error("usage: ./build.sh record [--runs N] FILE.kt...");
  process.exit(2);
}

/** A racy case was recorded with many runs, and would lose outcomes to fewer. */
function runsLastTime(source: string): number {
  if (!existsSync(recordingPath(source))) return 0;
  const recording = readRecording(source);
  return "outcomes" in recording ? recording.outcomes.reduce((sum, { seen }) => sum + seen, 0) : 0;
}

function summary(recording: Recording): string {
  if ("outcomes" in recording) return `${recording.outcomes.length} outcome(s), exit ${recording.outcomes[0]?.exit}`;
  return `rejected, line ${recording.errors[0]?.line}: ${recording.errors[0]?.message}`;
}

await withOracle(async (oracle) => {
  for (const source of sources) {
    try {
      const recording = await oracle.record(source, runs ?? Math.max(DEFAULT_RUNS, runsLastTime(source)));
      writeFileSync(recordingPath(source), `${JSON.stringify(recording, null, 1)}\n`);
      console.log(`${source}: ${summary(recording)}`);
    } catch (error) {
      console.error(`${source}: not recorded, ${(error as Error).message}`);
      process.exitCode = 1;
    }
  }
});
