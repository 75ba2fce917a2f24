/** `./build.sh differential`: runs generated programs here and on real Kotlin, with and without debug mode. */

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { file, scratch } from "../harness/command.ts";
import { type Oracle, withOracle } from "../oracle/oracle.ts";
import { ourResults, programs, type Results, resultsOf, SLICE, SLICE_RECORDING } from "./programs.ts";

const PROGRAMS_PER_FILE = 100;
const DIFFERENCES = "target/differential";

const { values } = parseArgs({
  options: {
    from: { type: "string", default: "0" },
    count: { type: "string", default: "2000" },
    record: { type: "boolean" },
  },
});

async function realResults(oracle: Oracle, seeds: number[]): Promise<{ plain: Results; debug: Results }> {
  const { plain, debug } = await oracle.runBothWays(join(scratch, file("Main.kt", programs(seeds))));
  if (plain.exit !== 0 || debug.exit !== 0) {
    throw new Error(`on the JVM, the seeds from ${seeds[0]} end with ${plain.exit}, and ${debug.exit} in debug mode`);
  }
  return { plain: resultsOf(plain.stdout), debug: resultsOf(debug.stdout) };
}

/** A program that breaks the whole file's run is found by running each alone. */
async function ourResultsOrErrors(seeds: number[], debug: boolean): Promise<Results> {
  try {
    return await ourResults(seeds, debug);
  } catch (error) {
    if (seeds.length === 1) return { [`${seeds[0]}`]: (error as Error).message };
    const results = {};
    for (const seed of seeds) Object.assign(results, await ourResultsOrErrors([seed], debug));
    return results;
  }
}

async function differingSeeds(oracle: Oracle, seeds: number[]): Promise<Set<number>> {
  const differing = new Set<number>();
  for (const [mode, real] of Object.entries(await realResults(oracle, seeds))) {
    const ours = await ourResultsOrErrors(seeds, mode === "debug");
    for (const seed of seeds.filter((each) => ours[each] !== real[each])) {
      differing.add(seed);
      mkdirSync(DIFFERENCES, { recursive: true });
      writeFileSync(join(DIFFERENCES, `${seed}.kt`), programs([seed]));
      writeFileSync(join(DIFFERENCES, `${seed}.${mode}.jvm`), `${real[seed]}\n`);
      writeFileSync(join(DIFFERENCES, `${seed}.${mode}.ours`), `${ours[seed]}\n`);
    }
  }
  return differing;
}

await withOracle(async (oracle) => {
  if (values.record)
    return writeFileSync(SLICE_RECORDING, `${JSON.stringify(await realResults(oracle, SLICE), null, 1)}\n`);
  const [from, count] = [Number(values.from), Number(values.count)];
  const differing: number[] = [];
  for (let done = 0; done < count; ) {
    const seeds = Array.from({ length: Math.min(PROGRAMS_PER_FILE, count - done) }, (_, index) => from + done + index);
    differing.push(...(await differingSeeds(oracle, seeds)));
    done += seeds.length;
    console.log(`${done - differing.length} of ${done} agree`);
  }
  if (differing.length === 0) return;
  console.log(`Seeds ${differing.join(", ")} differ: see ${DIFFERENCES}`);
  process.exitCode = 1;
});
