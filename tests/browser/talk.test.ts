/** Talk mode, and the file that "Save as HTML" gives. */

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, describe, it, type TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { launchBrowser } from "../harness/browser.ts";
import { printedBy, reaches, startHost } from "../harness/host.ts";
import { PlaygroundPage } from "../harness/playground.ts";
import { exampleIn } from "../harness/repository.ts";

const FENCE = "```";
const HOSTILE = "</script><!--<script><img src=x onerror=\\\"document.title='run'\\\"> $& \u2028 é😀";
const DECK = `# Order

## Who is first?

${FENCE}kotlin stops="2 4"
fun main() = runBlocking {
    launch { println("child") }
    println("parent")
}
${FENCE}

## Alone

${FENCE}kotlin views="code output"
println("alone")
${FENCE}
`;

const browser = await launchBrowser();
const host = await startHost(browser);
after(() => Promise.all([browser.close(), host.close()]));
let files = 0;

async function present(test: TestContext, markdown: string, slide = 1, viewport = { width: 1280, height: 720 }) {
  const name = `deck-${++files}.md`;
  await writeFile(join(host.folder, name), markdown);
  const app = await host.visit(test, `/coroscope/talk.html?deck=../${name}#${slide}`, { viewport });
  await app.page.locator("h1").waitFor();
  return app;
}

async function downloaded(page: Page, start: () => Promise<void>): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), start()]);
  const path = join(host.folder, `${++files}-${download.suggestedFilename()}`);
  await download.saveAs(path);
  return path;
}

async function openOffline(test: TestContext, path: string) {
  const app = await PlaygroundPage.open(test, browser, pathToFileURL(path).href, { offline: true });
  await app.page.locator("h1").waitFor();
  return app;
}

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

const printed = (page: Page) => printedBy(page.locator("coro-scope"));

async function edit(app: PlaygroundPage, source: string): Promise<void> {
  await press(app.page, "e");
  await app.page.locator(".cm-content:focus").waitFor();
  await app.type(source);
  await press(app.page, "Control+Enter");
}

describe("talk mode", () => {
  it("takes a clicker through the stops and on to the next snippet, and back", async (test) => {
    const app = await present(test, DECK);
    const { page } = app;
    await press(page, "PageDown", "PageDown", "PageDown");
    await reaches(page, 4);
    assert.deepEqual(await app.accessibilityFaults(), []);
    await press(page, "PageDown", "PageDown");
    await page.getByRole("heading", { name: "Alone" }).waitFor();
    await reaches(page, 1);
    assert.equal(await page.locator(".stage").count(), 0);
    await press(page, "PageUp", "PageUp");
    await reaches(page, 4);
    await press(page, "Shift+ArrowLeft");
    await reaches(page, 3);
    await press(page, "F5");
    await page.waitForFunction(() => document.fullscreenElement);
  });

  it("hides the result of a prediction, then shows every possible one, and plays the one that is chosen", async (test) => {
    const app = await present(test, exampleIn("talks.md", "markdown"), 2);
    const { page } = app;
    await printed(page);
    await page.getByText("What does this print?").waitFor();
    assert.equal(await page.locator(".output, .stage, .answers").count(), 0);
    assert.deepEqual(await app.accessibilityFaults(), []);
    await press(page, "PageDown");
    await page.getByText("It prints one of these 2.").waitFor();
    const answers = await page.locator(".answers button").allInnerTexts();
    assert.deepEqual(answers.toSorted(), ["IO\nmain", "main\nIO"]);
    assert.deepEqual(await app.accessibilityFaults(), []);
    for (const [index, answer] of answers.entries()) {
      await page.getByText("It prints one of these 2.").waitFor();
      await page.locator(".answers button").nth(index).click();
      assert.equal(await printed(page), `${answer}\n`);
      await press(page, "PageUp");
    }
  });

  it("keeps live edits and stops through a reload and a reset, and writes them into the deck", async (test) => {
    const app = await present(test, DECK, 3);
    const { page } = app;
    await edit(app, 'println("one")\nprintln("two")');
    await press(page, "ArrowRight", "ArrowRight", "m");
    await page.getByText("Step 2 is a stop.").waitFor();
    await page.reload();
    assert.equal(await printed(page), "one\ntwo\n");
    await press(page, "r");
    assert.equal(await printed(page), "alone\n");
    await page.reload();
    await printed(page);
    await press(page, "u");
    assert.equal(await printed(page), "one\ntwo\n");
    assert.equal(
      await readFile(await downloaded(page, () => press(page, "d")), "utf8"),
      DECK.replace('"\nprintln("alone")', '" stops="2"\nprintln("one")\nprintln("two")'),
    );
  });

  it("says when the browser will not keep an edit, and still has it", async (test) => {
    const app = await present(test, DECK, 3);
    await app.page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new Error("full");
      };
    });
    await edit(app, "println(1)");
    await app.page.getByText("not saving your changes").waitFor();
    await press(app.page, "[", "]");
    assert.equal(await printed(app.page), "1\n");
  });

  it("opens a file as Windows saves it, refuses what is no deck, and suits a phone", async (test) => {
    const app = await host.visit(test, "/coroscope/talk.html", { viewport: { width: 360, height: 740 } });
    const { page } = app;
    const pick = async (buffer: Buffer) => {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.button("Open a deck").click()]);
      await chooser.setFiles({ name: "talk.md", mimeType: "text/markdown", buffer });
    };
    await pick(Buffer.from("\n"));
    await page.getByText("talk.md has no slides").waitFor();
    await pick(Buffer.alloc(3 << 20, "a"));
    await page.getByText("larger than the 2 MB").waitFor();
    assert.deepEqual(await app.accessibilityFaults(), []);
    await pick(Buffer.from(`\uFEFF${DECK.replaceAll("\n", "\r\n")}`, "utf16le"));
    await app.button("Next").click();
    await page.waitForURL("**#2");
    await page.reload();
    assert.equal(await printed(page), "parent\nchild\n");
    await app.button("Keys and files").click();
    assert.deepEqual(await app.accessibilityFaults(), []);
  });
});

describe("Save as HTML", () => {
  it("gives a deck that runs with the network off, keeps its text as text, and saves again", async (test) => {
    const words = "</script><img src=x onerror=alert(1)> ![picture](x.png) [link](javascript:alert(1))";
    const deck = `# <b>Title</b>\n\nSee ${words}\n\n${FENCE}kotlin onclick="alert(1)"\nprintln("${HOSTILE}")\n${FENCE}\n`;
    const { page } = await present(test, deck);
    const saved = await openOffline(test, await downloaded(page, () => press(page, "s")));
    assert.equal(await printed(saved.page), `${HOSTILE.replaceAll("\\", "")}\n`);
    await press(saved.page, "End");
    await saved.page.locator(".stage .token").first().waitFor();
    assert.equal(await saved.page.title(), "<b>Title</b>");
    assert.match(await saved.page.locator(".words").innerText(), /^<b>Title<\/b>\s+See <\/script><img src=x/);
    assert.equal(await saved.page.locator("img:not(.cm-widgetBuffer), .words a, .words b, [onclick]").count(), 0);

    await edit(saved, "println(2)");
    const again = await openOffline(test, await downloaded(saved.page, () => press(saved.page, "s")));
    assert.equal(await printed(again.page), "2\n");
    assert.deepEqual(
      [...saved.requests, ...again.requests].filter((url) => !/^(blob:|file:.*\.html$)/.test(url)),
      [],
    );
  });

  it("gives the playground's snippet unchanged", async (test) => {
    const source = `\t\n    println("""\n${FENCE}\n\t# x""")\n`;
    const app = await host.visit(test, "/coroscope/");
    await app.type(source);
    const { page } = await openOffline(
      test,
      await downloaded(app.page, () => app.choose(".more-button", /Save as HTML/)),
    );
    assert.equal(await printed(page), `\n${FENCE}\n\t# x\n`);
    assert.equal(await page.evaluate(() => document.querySelector("coro-scope")?.source), source);

    const [tab] = await Promise.all([app.page.waitForEvent("popup"), app.choose(".more-button", /Present/)]);
    assert.equal(await printed(tab), `\n${FENCE}\n\t# x\n`);
  });
});
