/** Times Coroscope in Chromium, through the public module. Every time includes compiling. */

import { setTimeout } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { Mode, RunOptions } from "../../www/coroscope.ts";
import { openModule, runIn } from "../harness/browser.ts";
import { assertAsRecorded, type Case, throughModule } from "../harness/cases.ts";
import { HELLO } from "../harness/snippets.ts";
import { inNewPage, PATIENCE_MS, type Rig } from "./rig.ts";

export const MODES: Mode[] = ["simulated", "live"];

/** As long as a person takes to press Run. */
export const IDLE_MS = 1000;

/** The playground streams its trace; `trace: true` keeps it. */
export type Tracing = "off" | "streamed" | "kept";

export function withModule<T>(rig: Rig, use: (page: Page) => Promise<T>): Promise<T> {
  return inNewPage(rig, async (page) => use(await openModule(page, rig.site)));
}

/** A new page whose engine has printed one line, and then been idle. */
export function withEngine<T>(rig: Rig, mode: Mode, use: (page: Page) => Promise<T>, idleMs = IDLE_MS): Promise<T> {
  return withModule(rig, async (page) => {
    await runIn(page)(HELLO, { mode });
    await setTimeout(idleMs);
    return use(page);
  });
}

/** Runs in the page. The trace stays there, since it may be huge. */
async function timedRun([source, options, tracing]: readonly [string, RunOptions, Tracing]) {
  const parts: Uint8Array[] = [];
  const onTracePart = tracing === "streamed" ? (part: Uint8Array) => parts.push(part) : undefined;
  const began = performance.now();
  const { trace, ...result } = await coroscope.run(source, { ...options, onTracePart, trace: tracing === "kept" });
  const ms = performance.now() - began;
  const isTraced = parts.length > 0 || !!trace?.events.length;
  const readMs = performance.now() - began - ms;
  if (tracing !== "off" && result.status !== "rejected" && !isTraced) throw new Error("the run gave no trace");
  return { result, ms, readMs, events: trace?.events.length, truncated: trace?.truncated };
}

/** Throws unless the program does what it was recorded to do. */
export async function checkedRun(page: Page, program: Case, mode: Mode, tracing: Tracing = "off") {
  let timed!: Awaited<ReturnType<typeof timedRun>>;
  const run = async (source: string, options: RunOptions) => {
    timed = await page.evaluate(timedRun, [source, { ...options, timeLimitMs: PATIENCE_MS }, tracing] as const);
    return timed.result;
  };
  assertAsRecorded(program, mode, await throughModule(run, program, mode));
  return timed;
}

export async function timeRun(...run: Parameters<typeof checkedRun>): Promise<number> {
  return (await checkedRun(...run)).ms;
}
