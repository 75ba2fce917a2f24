/** Whether a second worker of Dispatchers.Default halves CPU-bound work. */

import { timeRun, withEngine } from "../module.ts";
import { textOf, withConstant } from "../programs.ts";
import { eachWithin, type Findings, times } from "../report.ts";
import { inTurn, median, type Rig, repeated } from "../rig.ts";
import { recorded } from "../variants.ts";

const PROGRAMS = ["parallel-arithmetic", "parallel-objects"];

async function measure(rig: Rig, name: string) {
  const onTwo = await recorded(rig, name, textOf(`programs/${name}.kt`));
  const onOne = { ...onTwo, source: withConstant(onTwo.source, "WORKERS", () => 1) };
  const pairs = await withEngine(rig, "live", async (page) => {
    await timeRun(page, onTwo, "live");
    return repeated(rig, async () => ({
      one: await timeRun(page, onOne, "live"),
      two: await timeRun(page, onTwo, "live"),
    }));
  });
  return { name, one: median(pairs.map(({ one }) => one)), two: median(pairs.map(({ two }) => two)) };
}

export async function parallel(rig: Rig): Promise<Findings> {
  const all = await inTurn(PROGRAMS, (name) => measure(rig, name));
  return {
    targets: [
      {
        what: "CPU-bound work on Default, live, 2 workers against 1",
        must: "1.7×",
        ...eachWithin(
          { least: 1.7 },
          all.map(({ name, one, two }) => [name, one / two]),
        ),
      },
    ],
    tables: [
      {
        title: "Two workers against one",
        method: "The same tasks on `Dispatchers.Default.limitedParallelism`, live, in a page that has run them once.",
        header: ["program", "1 worker, ms", "2 workers, ms", "speed-up"],
        rows: all.map(({ name, one, two }) => [name, one, two, times(one / two)]),
      },
    ],
  };
}
