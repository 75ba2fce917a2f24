/** `./build.sh bench`: times each workload in Chromium beside the JVM, and weighs the downloads. */

import { readdirSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import type { Mode, RunOptions } from "../../www/coroscope.ts";
import { openModule, startBrowser } from "../harness/browser.ts";
import { assertAsRecorded, type Case, readCase, throughModule } from "../harness/cases.ts";
import { HELLO } from "../harness/snippets.ts";
import { type JvmTimes, withOracle } from "../oracle/oracle.ts";
import { timeSeeking } from "./seeking.ts";

const MODES: Mode[] = ["simulated", "live"];
const SAMPLES = 3;
/** Between loading the engine and the run: as long as a person takes to press Run, and not at all. */
const PAUSES_MS = [1000, 0];

const filesIn = (folder: string, pattern: RegExp) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((file) => pattern.test(file))
    .map((file) => join(folder, file));

function printTable(header: string[], rows: (string | number)[][]): void {
  const rule = header.map((_, column) => (column ? "---:" : "---"));
  const cell = (value: string | number) => (typeof value === "number" ? Math.round(value) : value);
  for (const row of [header, rule, ...rows]) console.log(`| ${row.map(cell).join(" | ")} |`);
  console.log();
}

function timedRun(page: Page, source: string, options: RunOptions) {
  return page.evaluate(
    async ([source, options]) => {
      const began = performance.now();
      return { ...(await coroscope.run(source, options)), ms: performance.now() - began };
    },
    [source, options] as const,
  );
}

const median = (samples: number[]) => samples.sort((a, b) => a - b)[samples.length >> 1] as number;

const chosen = process.argv.slice(2);
const workloads = (chosen.length ? chosen : filesIn(import.meta.dirname, /\.kt$/)).map(readCase);

const jvm = await withOracle(async (oracle) => {
  const times: JvmTimes[] = [];
  for (const { path } of workloads) times.push(await oracle.time(path));
  return times;
});

const { browser, isolated, close } = await startBrowser();
const startUps = new Map<Mode, number[]>(MODES.map((mode) => [mode, []]));

/** Like the JVM's first run: in a new page, with only the engine's start-up left out. */
async function firstRun(workload: Case, mode: Mode, pauseMs: number): Promise<number | string> {
  const samples: number[] = [];
  while (samples.length < SAMPLES) {
    const page = await openModule(await browser.newPage(), isolated);
    try {
      startUps.get(mode)?.push((await timedRun(page, HELLO, { mode })).ms);
      await setTimeout(pauseMs);
      const run = async (source: string, options: RunOptions) => {
        const result = await timedRun(page, source, options);
        samples.push(result.ms);
        return result;
      };
      assertAsRecorded(workload, mode, await throughModule(run, workload, mode));
    } catch (error) {
      console.error(`${workload.path}, ${mode}: ${(error as Error).message}`);
      process.exitCode = 1;
      return "wrong";
    } finally {
      await page.close();
    }
  }
  return median(samples);
}

const rows = [];
for (const [index, workload] of workloads.entries()) {
  const { compile, first, warm } = jvm[index] as JvmTimes;
  const ours = [];
  for (const pauseMs of PAUSES_MS) for (const mode of MODES) ours.push(await firstRun(workload, mode, pauseMs));
  rows.push([basename(workload.path, ".kt"), ...ours, first, warm, compile]);
}

console.log(`Milliseconds, on ${cpus().length} × ${cpus()[0]?.model}, in Chromium ${browser.version()}.`);
console.log(`Coroscope's include compiling, and are the median of ${SAMPLES} first runs.\n`);
printTable(
  ["workload", ...MODES, ...MODES.map((mode) => `${mode}, at once`), "JVM first run", "JVM warm", "kotlinc warm"],
  rows,
);
printTable(
  ["loading the engine and printing a line", "ms"],
  [...startUps].map(([mode, ms]) => [mode, median(ms)]),
);
const seeking = await timeSeeking(browser, isolated.origin);
printTable(seeking.header, seeking.rows);
await close();

const downloads = filesIn(join(import.meta.dirname, "../../dist"), /\.(js|wasm|css|html)$/);
const kilobytes = (file: string) => gzipSync(readFileSync(file), { level: 9 }).length / 1000;
printTable(
  ["download", "kB gzipped"],
  downloads.map((file) => [basename(file), kilobytes(file)]),
);
