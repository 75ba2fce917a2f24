/** What every section measures with. */

import type { Browser, Page } from "playwright-core";
import type { Site } from "../harness/browser.ts";
import type { Case } from "../harness/cases.ts";
import type { Owner } from "../harness/playground.ts";
import type { Oracle } from "../oracle/oracle.ts";

export interface Rig {
  browser: Browser;
  /** dist/, cross-origin isolated. */
  site: Site;
  oracle(): Promise<Oracle>;
  /** Files from the command line, which take the place of a section's workloads. */
  chosen: Case[] | undefined;
  /** From the command line. */
  samples: number | undefined;
}

/** For a slow machine: no measurement should come near it. */
export const PATIENCE_MS = 120_000;

export const median = (samples: number[]) => samples.toSorted((a, b) => a - b)[samples.length >> 1] ?? NaN;

/** One after the other, so that they do not share the cores. */
export async function inTurn<Item, T>(items: readonly Item[], measure: (item: Item) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  for (const item of items) results.push(await measure(item));
  return results;
}

export function repeated<T>({ samples = 3 }: Pick<Rig, "samples">, measure: () => Promise<T>): Promise<T[]> {
  return inTurn(Array.from({ length: samples }), measure);
}

export async function medianOf(rig: Rig, measure: () => Promise<number>): Promise<number> {
  return median(await repeated(rig, measure));
}

/** Stands in for a test, to the harness's helpers that clean up after one. */
export async function owning<T>(use: (owner: Owner) => Promise<T>): Promise<T> {
  const cleanUps: (() => Promise<void>)[] = [];
  try {
    return await use({ after: (step) => cleanUps.unshift(step) });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}

/** It shares no cache and no compiled code with any other, and has no service worker. */
export function inNewPage<T>({ browser }: Rig, use: (page: Page) => Promise<T>): Promise<T> {
  return owning(async (owner) => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
    owner.after(() => page.close());
    page.setDefaultTimeout(PATIENCE_MS);
    return use(page);
  });
}
