/** Times the playground's seeks and frames on long traces. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { PlaygroundPage } from "../harness/playground.ts";

const WORKLOADS = ["launch-100k", "yield-1m"];

/** Runs in the page. A seek is timed from the scrubber's event until every view is laid out again. */
async function measure() {
  const scrubber = document.querySelector("input[type=range]") as HTMLInputElement;
  const seeks: number[] = [];
  for (let jump = 1; jump <= 60; jump++) {
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    scrubber.valueAsNumber = Math.floor(((jump * 0.618034) % 1) * Number(scrubber.max));
    scrubber.dispatchEvent(new Event("input"));
    await new Promise((resolve) => queueMicrotask(() => resolve(undefined)));
    document.body.getBoundingClientRect();
    seeks.push(performance.now() - began);
  }
  seeks.sort((a, b) => a - b);
  document.querySelector<HTMLElement>(".transport .play")?.click();
  let frames = 0;
  for (const end = performance.now() + 3000; performance.now() < end; frames++)
    await new Promise(requestAnimationFrame);
  return [seeks[seeks.length >> 1] ?? 0, seeks.at(-1) ?? 0, frames / 3];
}

export async function timeSeeking(browser: Browser, url: string) {
  const rows: (string | number)[][] = [];
  for (const name of WORKLOADS) {
    const cleanUps: (() => Promise<void>)[] = [];
    const source = readFileSync(join(import.meta.dirname, `${name}.kt`), "utf8");
    const app = await PlaygroundPage.running(
      { after: (step) => cleanUps.push(step) },
      browser,
      url,
      source,
      "Simulated",
    );
    await app.runToEnd();
    await app.page.getByLabel("Speed").selectOption("256");
    rows.push([name, await app.steps(), ...(await app.page.evaluate(measure))]);
    for (const cleanUp of cleanUps) await cleanUp();
  }
  return { header: ["trace", "steps", "median seek, ms", "slowest seek, ms", "frames a second at 256×"], rows };
}
