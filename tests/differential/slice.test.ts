import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";
import { ourResults, SLICE, SLICE_RECORDING } from "./programs.ts";

const recorded = JSON.parse(readFileSync(SLICE_RECORDING, "utf8"));

for (const mode of ["plain", "debug"]) {
  it(`generated programs print what they did on the JVM, ${mode}`, async () => {
    const ours = await ourResults(SLICE, mode === "debug");
    for (const seed of SLICE) assert.deepEqual({ seed, printed: ours[seed] }, { seed, printed: recorded[mode][seed] });
  });
}
