/** The sites in examples/, built by their real generators with dist/ copied in as the guides say. */

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cp, symlink } from "node:fs/promises";
import { join } from "node:path";
import { after, describe, it, type TestContext } from "node:test";
import { promisify } from "node:util";
import type { Page } from "playwright-core";
import { launchBrowser } from "../harness/browser.ts";
import { pressRun, printedBy, reaches, startHost } from "../harness/host.ts";
import { inRepository } from "../harness/repository.ts";

const execute = promisify(execFile);
const packages = inRepository("examples/node_modules");
const browser = await launchBrowser();
after(() => browser.close());

/** `build` gets a copy of the example, and gives the folder of the finished site. */
async function openExample(test: TestContext, name: string, build: (copy: string, origin: string) => Promise<string>) {
  const host = await startHost(browser, {}, { withDist: false });
  test.after(host.close);
  const copy = join(host.folder, "source");
  await cp(inRepository(`examples/${name}`), copy, { recursive: true });
  await cp(await build(copy, host.origin), host.folder, { recursive: true });
  return host.visit(test, "/");
}

const copyDist = (to: string) => cp(inRepository("dist"), to, { recursive: true });

/** Both sites have the same pages. */
async function readDocs(page: Page, steps: { openTab(): Promise<void>; darken(): Promise<void> }): Promise<void> {
  const widgets = page.locator("coro-scope");
  assert.equal(await pressRun(widgets.first()), "parent\nchild\n");
  await page.locator(".editor .cm-line").first().click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type(" // sf/p.n,");
  assert.match(await page.locator(".editor .cm-line").last().innerText(), /^} \/\/ sf\/p\.n,$/);

  assert.equal(await widgets.nth(1).isVisible(), false);
  await steps.openTab();
  await widgets.nth(1).scrollIntoViewIfNeeded();
  assert.equal(await printedBy(widgets.nth(1)), "in a tab\n");
  await widgets.nth(1).locator(".stage > .drawing").waitFor();
  await steps.darken();
  await widgets.first().locator(".dark-page").waitFor();

  await page.evaluate(() => Object.assign(globalThis, { isSamePage: true }));
  await page.getByRole("link", { name: "waiting", exact: true }).click();
  await page.getByRole("heading", { name: "Waiting", level: 1 }).waitFor();
  assert.equal(await pressRun(widgets), "a second later\n");
  assert.deepEqual([await page.evaluate("isSamePage"), await page.locator(".stage").count()], [true, 0]);
}

describe("a real site", () => {
  it("MkDocs Material", async (test) => {
    const { MKDOCS } = process.env;
    if (!MKDOCS) return test.skip("needs Python 3.10 with venv, micromamba, or $MKDOCS");
    const { page } = await openExample(test, "mkdocs", async (cwd, origin) => {
      await copyDist(join(cwd, "docs/coroscope"));
      await execute(MKDOCS, ["build"], { cwd, env: { ...process.env, SITE_URL: origin } });
      return join(cwd, "site");
    });
    await readDocs(page, {
      openTab: () => page.locator("label", { hasText: "Kotlin" }).click(),
      darken: () => page.getByTitle("Switch to dark mode").click(),
    });
  });

  it("VitePress", async (test) => {
    const { page } = await openExample(test, "vitepress", async (cwd) => {
      await Promise.all([copyDist(join(cwd, "public/coroscope")), symlink(packages, join(cwd, "node_modules"))]);
      await execute(process.execPath, [join(packages, "vitepress/bin/vitepress.js"), "build"], { cwd });
      return join(cwd, ".vitepress/dist");
    });
    await readDocs(page, {
      openTab: () => page.locator("label", { hasText: "Kotlin" }).click(),
      darken: () => page.getByRole("switch").first().click(),
    });
  });

  it("reveal.js", async (test) => {
    const app = await openExample(test, "reveal", async (copy) => {
      await Promise.all([
        copyDist(join(copy, "coroscope")),
        symlink(join(packages, "reveal.js/dist"), join(copy, "reveal.js")),
      ]);
      return copy;
    });
    const { page } = app;
    const press = async (key: string, address: string) => {
      await page.keyboard.press(key);
      await page.waitForURL(`**/#/${address}`);
    };
    const shown = ".present coro-scope";
    await page.locator(".reveal.ready").waitFor();
    await press("PageDown", "1");
    for (const [index, step] of [2, 5, 5].entries()) {
      await press("PageDown", `1/0/${index}`);
      await reaches(page, step, shown);
    }
    await page.locator("p.fragment.visible").waitFor();
    await press("PageDown", "2");
    await press("PageDown", "2/0/0");
    await reaches(page, 1, shown);

    // reveal.js binds these letters, and the edit adds steps.
    const fragments = page.locator(".present .fragment");
    const before = await fragments.count();
    await page.locator(".present .editor .cm-line").last().click();
    await page.keyboard.press("End");
    await page.keyboard.type('; println("no fsb.")');
    await fragments.nth(before).waitFor({ state: "attached" });
    assert.equal(await printedBy(page.locator(shown)), "later\nno fsb.\n");
    await press("PageDown", "2/0/1");
    await reaches(page, 2, shown);

    await page.goto(page.url().replace(/#.*/, "#/1/0/1"));
    await page.reload();
    await reaches(page, 5, shown);
    await press("PageUp", "1/0/0");
    await reaches(page, 2, shown);
  });
});
