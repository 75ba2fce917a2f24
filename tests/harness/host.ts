/** Someone else's site: a folder served with no isolation headers, in which /coroscope/ is dist/. */

import assert from "node:assert/strict";
import { mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser, BrowserContextOptions, Locator, Page } from "playwright-core";
import { serveFolder } from "./browser.ts";
import { type Owner, PlaygroundPage } from "./playground.ts";
import { inRepository } from "./repository.ts";

export const SCRIPT = '<script type="module" src="/coroscope/coroscope.js"></script>';

export const escaped = (code: string) => code.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export const widget = (code: string, attributes = "") =>
  `<coro-scope ${attributes}><pre>${escaped(code)}</pre></coro-scope>`;

export async function startHost(browser: Browser, headers: Record<string, string> = {}, { withDist = true } = {}) {
  const folder = await mkdtemp(join(tmpdir(), "coroscope-host-"));
  if (withDist) await symlink(inRepository("dist"), join(folder, "coroscope"));
  const { origin, close } = await serveFolder(folder, { headers });
  const visit = (test: Owner, path: string, options?: BrowserContextOptions) =>
    PlaygroundPage.open(test, browser, origin + path, options);
  let pages = 0;
  return {
    folder,
    origin,
    visit,
    /** Opens a page with this body. */
    async show(test: Owner, body: string, head = SCRIPT, options?: BrowserContextOptions) {
      const name = `page-${++pages}.html`;
      const start = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Docs</title>';
      const icon = '<link rel="icon" href="/page-1.html">';
      await writeFile(join(folder, name), `${start}${icon}${head}<main><h1>Docs</h1>${body}</main>`);
      return visit(test, `/${name}`, options);
    },
    async close() {
      await close();
      await rm(folder, { recursive: true });
    },
  };
}

/** Presses a widget's Run, and gives what its run printed. */
export async function pressRun(element: Locator): Promise<string> {
  await element.getByRole("button", { name: "Run", exact: true }).click();
  await element.locator(".transport").waitFor();
  return printedBy(element);
}

export async function printedBy(element: Locator): Promise<string> {
  const result = await element.evaluate((widget: HTMLElementTagNameMap["coro-scope"]) => widget.run());
  assert.equal(result?.status, "finished", JSON.stringify(result));
  return result.stdout;
}

/** Waits for the widget that `selector` finds to stand at a step. */
export async function reaches(page: Page, step: number, selector = "coro-scope"): Promise<void> {
  await page.waitForFunction(
    ([selector, step]) => document.querySelector<HTMLElementTagNameMap["coro-scope"]>(selector)?.step === step,
    [selector, step] as const,
  );
}
