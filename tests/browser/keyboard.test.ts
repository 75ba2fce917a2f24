/** The playground with no pointer: every control is reached with Tab, and worked with keys. */

import assert from "node:assert/strict";
import { after, it, type TestContext } from "node:test";
import type { Locator } from "playwright-core";
import { startBrowser } from "../harness/browser.ts";
import { PlaygroundPage } from "../harness/playground.ts";

const { browser, plain, close } = await startBrowser();
after(close);

const MOST_TAB_STOPS = 60;
const SNIPPET = `launch(Dispatchers.Default) {
    launch { println("child") }
    Thread.sleep(20)
}.join()
flowOf(1, 2).collect { println(it); Thread.sleep(20) }`;

async function typist(test: TestContext) {
  const app = await PlaygroundPage.open(test, browser, plain.origin, { reducedMotion: "reduce" });
  const { page } = app;
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const hasFocus = (target: Locator) => target.and(page.locator(":focus")).waitFor();
  /** Escape lets Tab out of the editor. */
  const tabTo = async (target: Locator) => {
    for (let stops = 0; !(await target.evaluate((element) => element.matches(":focus"))); stops++) {
      assert.ok(stops < MOST_TAB_STOPS, `Tab never reaches ${target}`);
      if (await page.locator(".editor .cm-content:focus").count()) await press("Escape");
      await press("Tab");
    }
  };
  const use = async (target: Locator, ...keys: string[]) => {
    await tabTo(target);
    await press(...keys);
  };
  const openPanel = async (title: string) => {
    await use(page.locator(".panels").getByRole("button", { name: title }), "Enter");
    const panel = page.getByRole("region", { name: title });
    await panel.locator(":focus").waitFor();
    return panel;
  };
  const narrates = (words: RegExp) => page.locator(".caption", { hasText: words }).waitFor();

  await app.ended("finished");
  await use(page.locator(".editor .cm-content"), "Control+a");
  await page.keyboard.insertText(SNIPPET);
  await press("Control+Enter");
  await page.locator(".output").getByText("child").waitFor();
  await app.ended("finished");
  return { app, page, press, hasFocus, tabTo, use, openPanel, narrates };
}

it("leaves the editor, and steps through output, coroutines and calls", async (test) => {
  const { app, page, press, hasFocus, use, narrates } = await typist(test);
  await press("Escape", "Tab");
  await hasFocus(page.getByLabel("Printed text"));
  await press("ArrowDown", "ArrowDown");
  await narrates(/prints 1/);
  await press("ArrowUp");
  await narrates(/prints child/);

  await use(page.getByLabel("Follow"), "ArrowDown", "ArrowDown");
  await use(app.button("Step forward"), "Home", "Enter");
  await narrates(/^#1 launches #2/);
  const step = await app.step();
  await press("h", "ArrowRight", "ArrowRight");
  await narrates(/^launch calls newCoroutineContext\(Default\), which gives/);
  await page.locator(".hood [aria-current]", { hasText: "newCoroutineContext" }).waitFor();
  assert.equal(await app.step(), step);
  await press("ArrowLeft", "ArrowLeft");
  await narrates(/^#1 launches #2/);
  await press("h", "ArrowRight");
  await narrates(/takes #2/);
  assert.equal(await app.text(), SNIPPET);
});

it("works each panel, which Escape closes", async (test) => {
  const { app, press, hasFocus, use, openPanel, narrates } = await typist(test);
  const lanes = (await openPanel("Timeline")).getByRole("img");
  const shownAfter = async (...keys: string[]) => {
    await press(...keys);
    await app.nextFrame();
    return ((await lanes.getAttribute("aria-label"))?.match(/\d+/g) ?? []).map(Number) as [number, number];
  };
  const [whole, zoomed, panned] = [await shownAfter(), await shownAfter("+"), await shownAfter("Shift+ArrowRight")];
  assert.ok(zoomed[1] < whole[1] && panned[0] > zoomed[0], `${whole}, then ${zoomed}, then ${panned}`);
  assert.deepEqual(await shownAfter("0"), whole);
  await press("Escape");
  await hasFocus(app.button("Timeline"));
  await lanes.waitFor({ state: "detached" });

  await openPanel("Flow");
  await press("ArrowDown", "ArrowDown");
  await narrates(/^flowOf emits 2/);
  await use((await openPanel("Findings")).getByRole("button", { name: /Main was blocked/ }), "Enter");
  await narrates(/blocks main/);
  await use((await openPanel("Jobs")).getByRole("button", { name: /^#3/ }), "Space");
  const inspector = await openPanel("Inspector");
  assert.match(await inspector.locator(".badge").innerText(), /^#3/);
  await use(inspector.getByRole("combobox"), "ArrowUp");
  await inspector.locator(".badge", { hasText: "#2" }).waitFor();
  const machine = await openPanel("State machine");
  await use(machine.getByRole("combobox"), "End");
  await machine.locator(".whose", { hasText: "at line 2" }).waitFor();
  assert.deepEqual(await app.accessibilityFaults(), []);
});

it("works the menus: options, exports, a link and a lesson", async (test) => {
  const { app, page, press, hasFocus, use } = await typist(test);
  const more = app.button("Options and files");
  const choose = async (target: Locator, key: string) => {
    await page.locator(":popover-open :focus").waitFor();
    await use(target, key);
  };
  await use(more, "Enter");
  await choose(page.getByLabel("Local queues"), "Space");
  await page.locator(".stage").getByText("local queue").first().waitFor();
  assert.deepEqual(await app.accessibilityFaults(), []);
  // The browser takes a moment to begin intercepting.
  const chooser = page.waitForEvent("filechooser");
  await press("ArrowDown", "Enter");
  await chooser;
  await hasFocus(more);

  for (const [item, file] of [
    ["Download the snippet", "Main.kt"],
    ["Export the trace for Perfetto", "trace.json"],
    ["Export the stage as SVG", "stage.svg"],
  ] as const) {
    await press("Enter");
    const [saved] = await Promise.all([page.waitForEvent("download"), choose(app.button(item), "Enter")]);
    assert.equal(saved.suggestedFilename(), file);
  }

  await press("Shift+Tab", "Enter");
  await hasFocus(page.getByRole("textbox", { name: "Link" }));
  await page.waitForFunction(() => getSelection()?.toString().includes("#v1="));
  await press("Escape", "Shift+Tab", "Enter");
  await hasFocus(page.locator(".draft [aria-current=true]"));
  await press("ArrowDown", "Enter");
  await hasFocus(page.getByRole("button", { name: /^How is a coroutine created/ }));
  await use(app.button("Go to note 1"), "Enter");
  assert.ok((await app.step()) > 0);
});
