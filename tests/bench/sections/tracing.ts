/** What a trace costs. */

import type { Page } from "playwright-core";
import type { Case } from "../../harness/cases.ts";
import { checkedRun, type Tracing, timeRun, withEngine } from "../module.ts";
import { nameOf, workloadsOf } from "../programs.ts";
import { eachWithin, type Findings, figure, times } from "../report.ts";
import { inTurn, medianOf, type Rig } from "../rig.ts";

async function measure(rig: Rig, page: Page, workload: Case) {
  await timeRun(page, workload, "simulated");
  const time = (tracing: Tracing) => medianOf(rig, () => timeRun(page, workload, "simulated", tracing));
  const [off, streamed] = [await time("off"), await time("streamed")];
  const { ms: kept, readMs, events = 0, truncated } = await checkedRun(page, workload, "simulated", "kept");
  return { name: nameOf(workload), off, streamed, kept, readMs, events: figure(events) + (truncated ? " (full)" : "") };
}

export async function tracing(rig: Rig): Promise<Findings> {
  const all = await inTurn(workloadsOf(rig), (workload) =>
    withEngine(rig, "simulated", (page) => measure(rig, page, workload), 0),
  );
  const target = (how: string, tracing: Tracing) => ({
    what: `tracing on against off, ${how}`,
    must: "at most 2× the time",
    ...eachWithin(
      { most: 2 },
      all.map((each) => [each.name, each[tracing] / each.off]),
    ),
  });
  return {
    targets: [target("streamed as in the playground", "streamed"), target("`trace: true`", "kept")],
    tables: [
      {
        title: "Tracing",
        method:
          "Simulated, in a page that has run the workload before; `trace: true` is run once. " +
          "Its events become objects when they are first read, which is timed apart. " +
          "A trace that is full records nothing more, so the rest of such a run costs less.",
        header: [
          "workload",
          "off, ms",
          "streamed, ms",
          "against off",
          "`trace: true`, ms",
          "against off",
          "first read, ms",
          "events",
        ],
        rows: all.map(({ name, off, streamed, kept, readMs, events }) => {
          return [name, off, streamed, times(streamed / off), kept, times(kept / off), readMs, events];
        }),
      },
    ],
  };
}
