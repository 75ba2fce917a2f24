/** `./build.sh bench`: measures the chosen sections, and prints their targets and then their tables, as Markdown. */

import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { startBrowser } from "../harness/browser.ts";
import { readCase } from "../harness/cases.ts";
import { withOracleOnDemand } from "../oracle/oracle.ts";
import { type Findings, printReport, reportFault } from "./report.ts";
import type { Rig } from "./rig.ts";
import { cases } from "./sections/cases.ts";
import { editing } from "./sections/editing.ts";
import { explore } from "./sections/explore.ts";
import { interfaces } from "./sections/interfaces.ts";
import { loading } from "./sections/loading.ts";
import { memory } from "./sections/memory.ts";
import { parallel } from "./sections/parallel.ts";
import { playback } from "./sections/playback.ts";
import { scale } from "./sections/scale.ts";
import { tracing } from "./sections/tracing.ts";
import { wider, workloads } from "./sections/workloads.ts";

const SECTIONS: Record<string, (rig: Rig) => Promise<Findings>> = {
  cases,
  editing,
  workloads,
  parallel,
  tracing,
  memory,
  loading,
  scale,
  explore,
  wide: wider("wide"),
  "held-out": wider("held-out"),
  interfaces,
  playback,
};

const { values, positionals } = parseArgs({ options: { samples: { type: "string" } }, allowPositionals: true });
const files = positionals.filter((argument) => argument.endsWith(".kt"));
const named = positionals.filter((argument) => !files.includes(argument));
const samples = values.samples === undefined ? undefined : Number(values.samples);
if (!named.every((name) => Object.hasOwn(SECTIONS, name)) || !((samples ?? 1) >= 1)) {
  console.error("usage: ./build.sh bench [--samples N] [SECTION...] [FILE.kt...]");
  console.error(`The sections are ${Object.keys(SECTIONS).join(", ")}.`);
  process.exit(2);
}
const isChosen = (name: string) => (named.length ? named.includes(name) : !files.length || name === "workloads");
const chosen = files.length ? files.map(readCase) : undefined;

const { browser, isolated: site, close } = await startBrowser();
const found: Findings[] = [];
await withOracleOnDemand(async (oracle) => {
  for (const [name, measure] of Object.entries(SECTIONS).filter(([name]) => isChosen(name))) {
    const began = performance.now();
    try {
      found.push(await measure({ browser, site, oracle, chosen, samples }));
    } catch (error) {
      reportFault(name, error);
      found.push({ targets: [{ what: name, measured: "failed", must: "", holds: false }], tables: [] });
    }
    console.error(`${name} took ${Math.round((performance.now() - began) / 1000)} s`);
  }
});
console.log(`Measured on ${cpus().length} × ${cpus()[0]?.model}, in Chromium ${browser.version()}.\n`);
printReport(found);
await close();
