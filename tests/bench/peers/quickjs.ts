/** QuickJS, as wasm in the same Chromium, on the JavaScript that lies beside a workload. */

import { existsSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import type { Case } from "../../harness/cases.ts";
import { inRepository } from "../../harness/repository.ts";
import { IDLE_MS } from "../module.ts";
import { assertPrinted } from "../programs.ts";
import { inNewPage, medianOf, type Rig } from "../rig.ts";

declare const QJS: typeof import("quickjs-emscripten");

/** Like Coroscope's own warm-up, it has the browser optimise the interpreter before anything is timed. */
const EXERCISE = `for (let round = 0; round < 200; round++) {
  const items = Array.from({ length: 500 }, (_, index) => ({ key: "k" + index % 50, index }));
  new Map(items.filter((item) => item.index % 3).map((item) => [item.key, item]));
}`;

/** Runs in the page. */
async function timedScript(script: string) {
  const context = (await QJS.getQuickJS()).newContext();
  let stdout = "";
  const print = context.newFunction("print", (line) => {
    stdout += `${context.getString(line)}\n`;
  });
  context.setProp(context.global, "print", print);
  const began = performance.now();
  context.unwrapResult(context.evalCode(`(function () {\n${script}\n})()`));
  return { stdout, ms: performance.now() - began };
}

export async function timeInQuickJs(rig: Rig, workload: Case): Promise<number | undefined> {
  const path = workload.path.replace(/\.kt$/, ".js");
  if (!existsSync(path)) return undefined;
  return inNewPage(rig, async (page) => {
    await page.goto(`${rig.site.origin}/blank`);
    await page.addScriptTag({ path: inRepository("node_modules/quickjs-emscripten/dist/index.global.js") });
    await page.evaluate(timedScript, EXERCISE);
    await setTimeout(IDLE_MS);
    return medianOf(rig, async () => {
      const { stdout, ms } = await page.evaluate(timedScript, readFileSync(path, "utf8"));
      assertPrinted(workload, stdout);
      return ms;
    });
  });
}
