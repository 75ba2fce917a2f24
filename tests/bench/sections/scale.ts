/** Whether ten times the work takes ten times as long. */

import type { Page } from "playwright-core";
import type { Mode } from "../../../www/coroscope.ts";
import type { Case } from "../../harness/cases.ts";
import { MODES, timeRun, withEngine } from "../module.ts";
import { nameOf, withConstant, workloadsOf } from "../programs.ts";
import { eachWithin, type Findings, orWrong, times } from "../report.ts";
import { inTurn, medianOf, type Rig } from "../rig.ts";
import { recorded } from "../variants.ts";

const ABOUT_TEN = 12;

/** For workloads with no `SIZE`: the text to replace, and how much more work that makes if not ten times. */
const ENLARGEMENTS: Record<string, [string, string, number?]> = {
  "async-tree-on-default": ["100_000", "1_000_000"],
  "cancel-tree": ["300", "3_000"],
  "channel-rendezvous": ["500_000", "5_000_000"],
  "compute-calls": ["fib(34)", "fib(39)", 11.09],
  "compute-collections": ["300_000", "3_000_000"],
  "flow-buffered": ["500_000", "5_000_000"],
  "launch-100k": ["100_000", "1_000_000"],
  "mutex-on-default": ["2_000", "20_000"],
  "with-context-hop": ["20_000", "200_000"],
  "yield-1m": ["250_000", "2_500_000"],
};

async function enlarged(rig: Rig, small: Case) {
  const name = nameOf(small);
  const [from, to = "", work = 10] = ENLARGEMENTS[name] ?? [];
  const source = from ? small.source.replace(from, to) : withConstant(small.source, "SIZE", (size) => size * 10);
  return { name, small, large: await recorded(rig, name, source), work };
}

async function measure(rig: Rig, page: Page, mode: Mode, pair: Awaited<ReturnType<typeof enlarged>>) {
  const name = `${pair.name}, ${mode}`;
  const small = await orWrong(
    name,
    medianOf(rig, () => timeRun(page, pair.small, mode)),
  );
  const large = await orWrong(`${name}, enlarged`, timeRun(page, pair.large, mode));
  return { name, small, large, growth: (large / small) * (10 / pair.work) };
}

export async function scale(rig: Rig): Promise<Findings> {
  const pairs = await inTurn(workloadsOf(rig), (workload) => enlarged(rig, workload));
  const byMode = await inTurn(MODES, (mode) =>
    withEngine(rig, mode, (page) => inTurn(pairs, (pair) => measure(rig, page, mode, pair))),
  );
  const all = byMode.flat();
  return {
    targets: [
      {
        what: "each workload at ten times the size",
        must: `about 10× the time: at most ${ABOUT_TEN}×`,
        ...eachWithin(
          { most: ABOUT_TEN },
          all.map(({ name, growth }) => [name, growth]),
        ),
      },
    ],
    tables: [
      {
        title: "Ten times the size",
        method:
          "One page for each mode. The large size runs once, after the usual one. " +
          "Where it is not exactly ten times the work, the growth is scaled to that.",
        header: ["workload", "usual size, ms", "ten times, ms", "growth"],
        rows: all.map(({ name, small, large, growth }) => [name, small, large, times(growth)]),
      },
    ],
  };
}
