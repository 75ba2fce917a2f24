/** The playground's seeks, frames and panels, on short and long traces. */

import assert from "node:assert/strict";
import type { PlaygroundPage } from "../../harness/playground.ts";
import { timeReaction, withPlayground } from "../page.ts";
import { textOf, withSize } from "../programs.ts";
import type { Findings } from "../report.ts";
import { inTurn, median, type Rig } from "../rig.ts";

/** Runs in the page. A seek is timed from the scrubber's event until every view is laid out again. */
async function timedSeeks(count: number) {
  const scrubber = document.querySelector(".scrubber input") as HTMLInputElement;
  const seeks: number[] = [];
  for (let jump = 1; jump <= count; jump++) {
    await new Promise(requestAnimationFrame);
    const step = Math.floor(((jump * 0.618034) % 1) * Number(scrubber.max));
    const began = performance.now();
    scrubber.valueAsNumber = step;
    scrubber.dispatchEvent(new Event("input"));
    await new Promise((resolve) => queueMicrotask(() => resolve(undefined)));
    document.body.getBoundingClientRect();
    seeks.push(performance.now() - began);
    if (!scrubber.ariaValueText?.startsWith(`Step ${step} `)) throw new Error(`step ${step} was not shown in time`);
  }
  return seeks;
}

/** Runs in the page. */
async function framesASecond() {
  const seconds = 2;
  document.querySelector<HTMLElement>(".transport .play")?.click();
  let frames = 0;
  for (const end = performance.now() + seconds * 1000; performance.now() < end; frames++) {
    await new Promise(requestAnimationFrame);
  }
  return frames / seconds;
}

async function measureTrace(app: PlaygroundPage) {
  await app.page.getByLabel("Speed").selectOption("256");
  const seeks = await app.page.evaluate(timedSeeks, 60);
  return [await app.steps(), median(seeks), Math.max(...seeks), await app.page.evaluate(framesASecond)];
}

async function measurePanels(app: PlaygroundPage) {
  const { page } = app;
  const buttons = await page.locator(".panels > button[id^=open-]").all();
  assert.ok(buttons.length > 0, "the page offers no panel");
  await app.seek((await app.steps()) >> 1);
  return inTurn(buttons, async (button) => {
    const title = await button.evaluate(({ firstChild }) => firstChild?.textContent);
    const opening = await timeReaction(page, () => button.click(), ".dock > *");
    const seeks = await page.evaluate(timedSeeks, 15);
    await button.click();
    return { title, times: [opening, median(seeks), Math.max(...seeks)] };
  });
}

export async function playback(rig: Rig): Promise<Findings> {
  const traces = await inTurn(["launch-100k", "yield-1m"], async (name) => [
    name,
    ...(await withPlayground(rig, textOf(`${name}.kt`), measureTrace)),
  ]);
  const small = await withPlayground(rig, withSize("kitchen", 5), measurePanels);
  const large = await withPlayground(rig, withSize("kitchen", 10_000), measurePanels);
  const columns = (orders: string) => [`${orders} orders: opening`, "median seek", "slowest seek"];
  return {
    targets: [],
    tables: [
      {
        title: "Playback",
        method: "A seek is timed from the scrubber's event until every view is laid out again.",
        header: ["trace", "steps", "median seek, ms", "slowest seek, ms", "frames a second at 256×"],
        rows: traces,
      },
      {
        title: "Each panel",
        method:
          "Milliseconds, with only that panel open, on `tests/bench/programs/kitchen.kt`. Opening includes fetching its code.",
        header: ["panel", ...columns("5"), ...columns("10,000")],
        rows: small.map(({ title, times }, index) => [title ?? "", ...times, ...(large[index]?.times ?? [])]),
      },
    ],
  };
}
