/** Times the playground from within its page. */

import type { Page } from "playwright-core";
import { encodeLink } from "../../www/store/link.ts";
import { type Owner, PlaygroundPage } from "../harness/playground.ts";
import { inNewPage, owning, type Rig } from "./rig.ts";

declare global {
  /** In a page that has a stopwatch: the time of the first change after which the selector matches, or stops matching. */
  var whenShown: (selector: string, shown?: boolean) => Promise<number>;
  var lap: Promise<number>;
}

export const FINISHED = ".run-status[data-status=finished]";

/** For the page's next document. `lap` is then the time from its navigation until the selector matches. */
export async function addStopwatch(page: Page, selector: string): Promise<void> {
  await page.addInitScript((selector) => {
    globalThis.whenShown = (selector, shown = true) =>
      new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (!!document.querySelector(selector) !== shown) return;
          observer.disconnect();
          document.body.getBoundingClientRect();
          resolve(performance.now());
        });
        observer.observe(document, { subtree: true, childList: true, attributes: true });
      });
    globalThis.lap = whenShown(selector);
  }, selector);
}

export const readLap = (page: Page) => page.evaluate(() => lap);

/** From the first key or click that `act` makes, until the page is laid out with the selector matching anew. */
export async function timeReaction(page: Page, act: () => Promise<unknown>, selector: string): Promise<number> {
  await page.evaluate((selector) => {
    const acted = new Promise<number>((resolve) => {
      for (const type of ["keydown", "click"]) {
        addEventListener(type, () => resolve(performance.now()), { once: true, capture: true });
      }
    });
    const gone = document.querySelector(selector) ? whenShown(selector, false) : acted;
    globalThis.lap = gone.then(async () => (await whenShown(selector)) - (await acted));
  }, selector);
  await act();
  await page.locator(selector).first().waitFor({ state: "attached" });
  return readLap(page);
}

export async function simulatedLink({ site }: Rig, source: string): Promise<string> {
  return `${site.origin}/${await encodeLink({ source, settings: { mode: "simulated", seed: 0, debug: false } })}`;
}

/** Opens a link to the source in a new page, and waits for its run to end. */
export function withPlayground<T>(rig: Rig, source: string, use: (app: PlaygroundPage) => Promise<T>): Promise<T> {
  const open = async (owner: Owner, page: Page) => {
    await addStopwatch(page, FINISHED);
    const app = await PlaygroundPage.openIn(owner, page, await simulatedLink(rig, source));
    await app.runToEnd();
    return app;
  };
  return inNewPage(rig, (page) => owning(async (owner) => use(await open(owner, page))));
}
