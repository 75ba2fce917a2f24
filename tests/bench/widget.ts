/** Times a `<coro-scope>` from within its page. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { openModule } from "../harness/browser.ts";
import { widget } from "../harness/host.ts";
import type { Rig } from "./rig.ts";

export async function showWidget({ site }: Rig, page: Page, source: string): Promise<void> {
  await openModule(page, site);
  await page.evaluate((markup) => document.body.insertAdjacentHTML("beforeend", markup), widget(source));
}

/** Until its run has ended and it is laid out. `anew` has it drop the run that it has. */
export async function runWidget(page: Page, anew = false) {
  const { result, ...times } = await page.evaluate(async (anew) => {
    const element = document.querySelector("coro-scope");
    const began = performance.now();
    if (anew) element?.reset();
    const result = await element?.run();
    element?.getBoundingClientRect();
    return { result, ms: performance.now() - began, sinceNavigation: performance.now() };
  }, anew);
  assert.equal(result?.status, "finished", result?.reason);
  return { stdout: result.stdout, ...times };
}
