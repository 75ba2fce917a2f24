/** Each workload's first run, beside the JVM's, Kotlin/JS's and QuickJS's. */

import type { Mode } from "../../../www/coroscope.ts";
import type { Case } from "../../harness/cases.ts";
import { IDLE_MS, timeRun, withEngine } from "../module.ts";
import { timeOnJvm } from "../peers/jvm.ts";
import { timeInKotlinJs } from "../peers/kotlin-js.ts";
import { timeInQuickJs } from "../peers/quickjs.ts";
import { nameOf, usesCoroutines, workloadsOf } from "../programs.ts";
import { eachWithin, type Findings, orWrong, type Target, times } from "../report.ts";
import { inTurn, medianOf, type Rig } from "../rig.ts";

const METHOD =
  "Milliseconds. Coroscope's is the first run in a new page, compiling included, after the engine has printed one line " +
  "and been idle for a second. The JVM's first run is `main`'s first call, without start-up or kotlinc. QuickJS runs the " +
  "same algorithm in JavaScript, once the browser has optimised its wasm.";

function firstRun(rig: Rig, workload: Case, mode: Mode, idleMs: number): Promise<number> {
  const sample = () => withEngine(rig, mode, (page) => timeRun(page, workload, mode), idleMs);
  return orWrong(`${nameOf(workload)}, ${mode}`, medianOf(rig, sample));
}

async function measure(rig: Rig, workload: Case, jvmOptions: { withWarm: boolean }) {
  return {
    name: nameOf(workload),
    usesCoroutines: usesCoroutines(workload),
    jvm: await timeOnJvm(rig, workload, jvmOptions),
    quickJs: await timeInQuickJs(rig, workload),
    simulated: await firstRun(rig, workload, "simulated", IDLE_MS),
    live: await firstRun(rig, workload, "live", IDLE_MS),
  };
}

type Measured = Awaited<ReturnType<typeof measure>> & { atOnce?: Record<Mode, number> };

function targetsOf(set: string, all: Measured[]): Target[] {
  const coroutines = all.filter((each) => each.usesCoroutines);
  const againstJvm = (mode: Mode, least: number, must: string): Target[] => {
    if (!coroutines.length) return [];
    const idle = eachWithin(
      { least },
      coroutines.map((each) => [each.name, each.jvm.first / each[mode]]),
    );
    const hasty = coroutines.flatMap(({ jvm, atOnce }) => (atOnce ? [jvm.first / atOnce[mode] >= least] : []));
    const atOnce = hasty.length ? `; at once, ${hasty.filter(Boolean).length} of ${hasty.length}` : "";
    return [{ what: `each ${set}coroutine workload, ${mode}`, must, ...idle, measured: idle.measured + atOnce }];
  };
  const compute = all.flatMap(({ name, quickJs, simulated }): [string, number][] =>
    quickJs ? [[name, quickJs / simulated]] : [],
  );
  const againstQuickJs = { what: `${set}compute workloads`, must: "2× QuickJS", ...eachWithin({ least: 2 }, compute) };
  return [
    ...againstJvm("simulated", 2, "2× the JVM's first run"),
    ...againstJvm("live", 1, "the JVM's first run"),
    ...(compute.length ? [againstQuickJs] : []),
  ];
}

export async function workloads(rig: Rig): Promise<Findings> {
  const all = await inTurn(workloadsOf(rig), async (workload) => ({
    ...(await measure(rig, workload, { withWarm: true })),
    atOnce: {
      simulated: await firstRun(rig, workload, "simulated", 0),
      live: await firstRun(rig, workload, "live", 0),
    },
    kotlinJs: await timeInKotlinJs(rig, workload),
  }));
  const method =
    `${METHOD} "At once" leaves out the idle second. "JVM warm" is the best of ten calls. Kotlin/JS runs in a new page, ` +
    "on one thread, with `runBlocking` and `Dispatchers.IO` from `tests/bench/peers/kotlin-js-shim.kt`.";
  const peers = ["JVM first run", "JVM warm", "Kotlin/JS", "QuickJS"];
  return {
    targets: targetsOf("", all),
    tables: [
      {
        title: "Workloads",
        method,
        header: ["workload", "simulated", "live", "simulated, at once", "live, at once", ...peers],
        rows: all.map(({ name, simulated, live, atOnce, jvm, kotlinJs, quickJs }) => {
          return [name, simulated, live, atOnce.simulated, atOnce.live, jvm.first, jvm.warm, kotlinJs, quickJs];
        }),
      },
    ],
  };
}

/** There are many more of these, so each is measured once unless more samples are asked for. */
export function wider(folder: string) {
  return async (given: Rig): Promise<Findings> => {
    const rig = { ...given, samples: given.samples ?? 1 };
    const all = await inTurn(workloadsOf(rig, folder), (workload) => measure(rig, workload, { withWarm: false }));
    return {
      targets: targetsOf(`${folder} `, all),
      tables: [
        {
          title: `Workloads: ${folder}`,
          method: `${METHOD} Samples of each: ${rig.samples}.`,
          header: ["workload", "simulated", "live", "JVM first run", "QuickJS", "simulated, against the JVM"],
          rows: all.map(({ name, simulated, live, jvm, quickJs }) => {
            return [name, simulated, live, jvm.first, quickJs, times(jvm.first / simulated)];
          }),
        },
      ],
    };
  };
}
