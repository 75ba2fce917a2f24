/** Completion and hover, from the front end in its worker to the page. */

import assert from "node:assert/strict";
import { after, it } from "node:test";
import { startBrowser } from "../harness/browser.ts";
import { PlaygroundPage } from "../harness/playground.ts";

const { browser, plain, close } = await startBrowser();
after(close);

/** CodeMirror ignores keys in the first moments of a list, so that typing does not take an option by accident. */
const LIST_SETTLES_MS = 100;

it("writes calls by completion, and describes a name", async (test) => {
  const app = await PlaygroundPage.open(test, browser, plain.origin);
  const { page } = app;
  const take = async (typed: string, option: RegExp, key: string) => {
    await page.keyboard.type(typed);
    const list = page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)");
    await list.getByRole("option", { name: option, selected: true }).waitFor();
    await page.waitForTimeout(LIST_SETTLES_MS);
    await page.keyboard.press(key);
  };
  await app.type("/* 😀 */ val n = ");
  await take("withC", /^withContext/, "Enter");
  await take("Disp", /^Dispatchers/, "Tab");
  await take(".I", /^IO/, "Enter");
  await page.keyboard.press("Tab");
  await take('"abc".len', /^length/, "Enter");
  assert.equal(await app.text(), '/* 😀 */ val n = withContext(Dispatchers.IO) { "abc".length }');

  await page.locator(".syntax-coroutine", { hasText: "withContext" }).hover();
  const description = page.locator(".cm-tooltip-hover .description");
  assert.match(await description.innerText(), /^suspend fun withContext\(.*\): Int\n.*kotlinx\.coroutines$/s);
  assert.match(await description.innerText(), /with these elements added to the context/);
  await page.keyboard.press("Escape");
  await description.waitFor({ state: "detached" });

  await app.type("import ");
  await take("kotlinx.co", /^coroutines/, "Enter");
  await page.keyboard.insertText("*\nclass C : Flow<Int> { override fun ");
  await take("col", /^collect/, "Enter");
  assert.equal(
    await app.text(),
    "import kotlinx.coroutines.*\nclass C : Flow<Int> { override suspend fun collect(collector: FlowCollector<Int>) {\n    \n}",
  );

  await app.type("val job = launch { }\njob");
  await page.keyboard.press("F1");
  assert.equal(await description.innerText(), "val job: Job");
  await page.keyboard.type(".");
  await page.getByRole("option", { name: /^join/ }).waitFor();
  assert.deepEqual(await app.accessibilityFaults(), []);
  await page.keyboard.type("jo");
  await page.keyboard.press("Escape");
  await page.locator(".problems .error", { hasText: "unresolved reference 'jo'" }).waitFor();
});

it("follows each keystroke, but blames a half-typed word and lists an error only when typing pauses", async (test) => {
  const app = await PlaygroundPage.open(test, browser, "about:blank");
  const { page } = app;
  await page.clock.install();
  await page.goto(plain.origin);
  await app.type("println(1)");
  await page.locator(".output").getByText("1", { exact: true }).waitFor();
  await app.runToEnd();
  await app.seek(1);
  await page.locator(".editor .cm-content").focus();
  // From here on, typing never pauses unless the test says so.
  await page.clock.pauseAt(Date.now() + 60_000);
  const [underline, listed] = [page.locator(".cm-lintRange-error, .cm-lintPoint-error"), page.locator(".problems li")];
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  await press("ArrowLeft", "2");
  await page.locator(".output").getByText("12", { exact: true }).waitFor();
  await app.runToEnd();
  await press("%");
  await underline.first().waitFor({ state: "attached" });
  assert.deepEqual([await listed.count(), await page.locator(".cm-line.current-step").count()], [0, 1]);
  await press("5");
  await page.locator(".output").getByText("2", { exact: true }).waitFor();
  assert.equal(await underline.count(), 0);

  await page.keyboard.insertText("+zzq");
  // By the time of this timer, the worker has answered.
  await page.workers()[0]?.evaluate(() => new Promise((done) => setTimeout(done, 50)));
  assert.equal(await underline.count(), 0);
  await page.clock.resume();
  await listed.getByText("unresolved reference").waitFor();
  assert.equal(await underline.innerText(), "zzq");
});
