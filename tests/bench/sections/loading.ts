/** What a first visit downloads, and how soon it shows a picture. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { openModule, runIn } from "../../harness/browser.ts";
import { inRepository } from "../../harness/repository.ts";
import { addStopwatch, FINISHED, simulatedLink } from "../page.ts";
import { type Findings, figure } from "../report.ts";
import { inNewPage, median, type Rig, repeated } from "../rig.ts";
import { runWidget, showWidget } from "../widget.ts";

const LESSON = readFileSync(inRepository("www/lessons/07-blocked-suspended-queued.kt"), "utf8");

/** Until then the browser is busy making the profile and closing the last one, which is no part of a visit. */
const TAB_OPENS_MS = 500;

const gzippedKb = (path: string) =>
  gzipSync(readFileSync(inRepository(`dist${path.replace(/\/$/, "/index.html")}`)), { level: 9 }).length / 1000;

/** `visit` gives its time, and ends when its run has. */
async function firstVisit(rig: Rig, visit: (page: Page) => Promise<number>) {
  const fetched = new Set<string>();
  const samples = await repeated(rig, () =>
    inNewPage(rig, async (page) => {
      await page.waitForTimeout(TAB_OPENS_MS);
      page.on("request", (request) => {
        const { origin, pathname } = new URL(request.url());
        if (origin === rig.site.origin && pathname !== "/blank") fetched.add(pathname);
      });
      return visit(page);
    }),
  );
  const kb = (pattern: RegExp) =>
    [...fetched].reduce((sum, path) => sum + (pattern.test(path) ? gzippedKb(path) : 0), 0);
  assert.ok(kb(/\.wasm$/) > 0, "the engine's download was not seen");
  return { ms: median(samples), all: kb(/./), wasm: kb(/\.wasm$/), scripts: kb(/\.js$/), fonts: kb(/\.woff2$/) };
}

const playgroundAt = (url: string) => async (page: Page) => {
  await addStopwatch(page, ".stage .drawing");
  await page.addInitScript(() => {
    globalThis.lap = lap.then(() => new Promise(requestAnimationFrame)).then(() => performance.now());
  });
  await page.goto(url);
  const ms = await page.evaluate(() => lap);
  await page.locator(FINISHED).waitFor();
  return ms;
};

export async function loading(rig: Rig): Promise<Findings> {
  const simulated = await firstVisit(rig, playgroundAt(await simulatedLink(rig, LESSON)));
  const live = await firstVisit(rig, playgroundAt(`${rig.site.origin}/`));
  const widget = await firstVisit(rig, async (page) => {
    await showWidget(rig, page, LESSON);
    return (await runWidget(page)).sinceNavigation;
  });
  const module = await firstVisit(rig, async (page) => {
    assert.equal((await runIn(await openModule(page, rig.site))(LESSON)).status, "finished");
    return page.evaluate(() => performance.now());
  });
  const visits = {
    "playground, simulated: first frame": simulated,
    "playground, live: first frame": live,
    "widget: end of the run": widget,
    "module: end of the run": module,
  };
  return {
    targets: [
      {
        what: "download for a first simulated run, gzipped",
        measured: `${figure(simulated.all)} kB in the playground, ${figure(widget.all)} in a widget, ${figure(module.all)} through the module`,
        must: "800 kB",
        holds: Math.max(simulated.all, widget.all, module.all) <= 800,
      },
      {
        what: "cold load → first animation frame, from loopback",
        measured: `${figure(simulated.ms)} ms simulated, ${figure(live.ms)} ms live`,
        must: "500 ms",
        holds: Math.max(simulated.ms, live.ms) <= 500,
      },
    ],
    tables: [
      {
        title: "A first visit",
        method:
          "The welcome lesson, with an empty cache, timed from the navigation of an idle tab. Sizes are of the files that were " +
          "requested until its run ended, at gzip's level 9. The service worker, which later fetches the rest, is off.",
        header: ["through", "ms", "kB in all", "wasm", "scripts", "fonts"],
        rows: Object.entries(visits).map(([name, { ms, all, wasm, scripts, fonts }]) => [
          name,
          ms,
          all,
          wasm,
          scripts,
          fonts,
        ]),
      },
    ],
  };
}
