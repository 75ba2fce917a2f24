/** Whatever a snippet or a deck says is shown as text. talk.test.ts has the saved file. */

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import type { Page } from "playwright-core";
import { PANELS } from "../../www/views/panel-list.ts";
import { launchBrowser } from "../harness/browser.ts";
import { pressRun, printedBy, startHost, widget } from "../harness/host.ts";
import { PlaygroundPage } from "../harness/playground.ts";

const MARKUP = "<i planted>&lt;</text></svg><img src=x onerror=planted()>";
const SOURCE = `// ${MARKUP}
val mark = "${MARKUP}\\u0001\\uFFFF"
class Gate : CoroutineDispatcher() {
    override fun dispatch(context: CoroutineContext, block: Runnable) = block.run()
    override fun toString() = mark
}
fun main() = runBlocking<Unit>(CoroutineName(mark)) {
    val \`a&amp"b' planted\` = mark
    val pool = newSingleThreadContext(mark)
    val channel = Channel<String>(1)
    launch(pool + CoroutineName(mark)) { channel.send(mark); println(mark) }.join()
    withContext(Gate()) { yield() }
    flowOf(channel.receive()).map { it + \`a&amp"b' planted\` }.collect { System.err.println(it) }
    launch { delay(9) }.cancel(mark)
    launch { try { delay(9) } catch (swallowed: Exception) { println(swallowed) } }.also { yield() }.cancel(mark)
    pool.close()
    yield()
    error(mark)
}`;

const browser = await launchBrowser();
const host = await startHost(browser);
after(() => Promise.all([browser.close(), host.close()]));

async function assertNoMarkup(page: Page): Promise<void> {
  assert.equal(await page.locator("[planted], [onerror], [href^='javascript' i]").count(), 0);
}

describe("markup in source, names, values, output and exceptions", () => {
  it("stays text in every view at every step, and in exported SVG", async (test) => {
    const app = await PlaygroundPage.shared(test, browser, `${host.origin}/coroscope/`, SOURCE, "simulated");
    const { page } = app;
    await app.ended("crashed");
    const shownIn = new Set<string>();
    for (const { title } of PANELS) {
      await page.locator(".panels").getByRole("button", { name: title }).click();
      const panel = page.locator(`.dock > [aria-label="${title}"]`);
      await panel.waitFor();
      await app.nextFrame();
      const shows = await panel.evaluate(async (panel) => {
        const scrubber = document.querySelector("input[type=range][aria-label=Step]") as HTMLInputElement;
        const seen = { text: false, markup: false };
        for (let step = 0; step <= Number(scrubber.max); step++) {
          scrubber.value = String(step);
          scrubber.dispatchEvent(new Event("input", { bubbles: true }));
          await new Promise((done) => setTimeout(done));
          seen.text ||= panel.textContent.includes("<i planted>");
          seen.markup ||= document.querySelector("[planted], [onerror]") !== null;
        }
        return seen;
      });
      assert.equal(shows.markup, false, title);
      if (shows.text) shownIn.add(title);

      for (const view of title === "Timeline" ? [/stage as SVG/, /timeline as SVG/] : []) {
        const [saved] = await Promise.all([page.waitForEvent("download"), app.choose(".more-button", view)]);
        const parsed = await page.evaluate(
          (file) => {
            const { documentElement } = new DOMParser().parseFromString(file, "image/svg+xml");
            const strays = documentElement.querySelectorAll("parsererror, i, img, script").length;
            return { strays, hasName: documentElement.textContent.includes("<i planted>&lt;") };
          },
          await readFile(await saved.path(), "utf8"),
        );
        assert.deepEqual(parsed, { strays: 0, hasName: true }, String(view));
      }
    }
    const showing = ["Timeline", "Jobs", "Inspector", "State machine", "Flow"];
    assert.deepEqual(
      showing.filter((title) => !shownIn.has(title)),
      [],
    );
    assert.ok((await app.output()).some((line) => line.includes(`IllegalStateException: ${MARKUP}`)));
    assert.equal(await app.text(), SOURCE);
  });

  it("stays text in a diagnostic, and in why a run ended", async (test) => {
    const stuck = `Thread.currentThread().name = "${MARKUP}"\nCountDownLatch(1).await()`;
    const app = await PlaygroundPage.shared(test, browser, `${host.origin}/coroscope/`, stuck, "simulated");
    assert.ok((await app.ended("deadlock")).includes(MARKUP));
    await app.type(`@Deprecated("${MARKUP}", level = DeprecationLevel.ERROR) fun old() {}\nold()`);
    await app.page.locator(".problems").getByText(MARKUP).waitFor();
    await assertNoMarkup(app.page);
  });

  it("stays text in a widget, asleep and awake, and in its possible outputs", async (test) => {
    const source = `println("${MARKUP}")`;
    const { page } = await host.show(test, widget(source) + widget(source, "predict"));
    await page.getByText(MARKUP).filter({ visible: true }).first().waitFor();
    assert.equal(await pressRun(page.locator("coro-scope").first()), `${MARKUP}\n`);
    await printedBy(page.locator("coro-scope").last());
    await assertNoMarkup(page);
  });
});

describe("a widget's playground", () => {
  it("cannot be a script", async (test) => {
    const { page } = await host.show(test, widget("println(1)", 'playground=" JavaScript:planted()//"'));
    await page.getByText("playground takes the address of a page").waitFor();
  });
});

describe("a deck", () => {
  it("can neither add markup nor link to a script", async (test) => {
    const fence = '```kotlin playground="javascript:planted()//" onerror="planted()" planted\nprintln(1)\n```';
    const words = `${MARKUP} [a](javascript:planted()) <javascript:planted()> [b](x "\\" planted=\\"")`;
    await writeFile(join(host.folder, "markup.md"), `# ${MARKUP}\n\n${words}\n\n${fence}\n`);
    const { page } = await host.visit(test, "/coroscope/talk.html?deck=../markup.md");
    await printedBy(page.locator("coro-scope"));
    assert.equal(await page.locator("h1").innerText(), MARKUP.replace("&lt;", "<"));
    await assertNoMarkup(page);
  });
});
