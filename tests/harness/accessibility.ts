/** axe-core's judgement of one moment of a page. */

import axe from "axe-core";
import type { Page } from "playwright-core";

/** axe yields between its rules. With microtasks in place of those timers, no frame or timer changes the page under it. */
const UNINTERRUPTED_AXE = `((setTimeout) => { ${axe.source} })(
  (callback, ms, ...values) => (ms ? setTimeout(callback, ms, ...values) : queueMicrotask(callback)),
)`;

function scan(): Promise<axe.AxeResults> {
  // What is fading in has too little contrast.
  const roots: (Document | ShadowRoot)[] = [document];
  for (const root of roots) {
    for (const animation of root.getAnimations()) animation.finish();
    roots.push(...[...root.querySelectorAll("*")].flatMap(({ shadowRoot }) => shadowRoot ?? []));
  }
  return (globalThis as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] });
}

export async function accessibilityFaults(page: Page): Promise<string[]> {
  await page.evaluate(UNINTERRUPTED_AXE);
  const { violations } = await page.evaluate(scan);
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}
