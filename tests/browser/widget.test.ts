/** `<coro-scope>` and `data-selector`, on a host that is not isolated. */

import assert from "node:assert/strict";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { gzipSync } from "node:zlib";
import type { Locator, Page } from "playwright-core";
import { decodeLink } from "../../www/store/link.ts";
import { launchBrowser, serve } from "../harness/browser.ts";
import { escaped, pressRun, printedBy, reaches, SCRIPT, startHost, widget } from "../harness/host.ts";
import { explore, run } from "../harness/module.ts";
import { PlaygroundPage } from "../harness/playground.ts";
import { exampleIn, inRepository } from "../harness/repository.ts";

const STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const TWO = 'fun main() = runBlocking {\n    launch { println("child") }\n    println("parent")\n}';
const SAMPLE =
  'fun main() {\n    val who = "Ada"\n    //sampleStart\n    println(who)\n    //sampleEnd\n    println("end")\n}';

const browser = await launchBrowser();
const [host, strictHost, cdn] = await Promise.all([
  startHost(browser),
  startHost(browser, { "Content-Security-Policy": STRICT }),
  serve({ isolated: false }),
]);
await copyFile(inRepository("examples/page/index.html"), join(host.folder, "example.html"));
after(() => Promise.all([browser.close(), host.close(), strictHost.close(), cdn.close()]));

const first = (page: Page) => page.locator("coro-scope").first();
const selecting = (selector: string) => SCRIPT.replace("></", ` data-selector="${selector}"></`);
const sourceOf = (element: Locator) => element.evaluate((widget: HTMLElementTagNameMap["coro-scope"]) => widget.source);
const boxes = (page: Page) =>
  page.evaluate(() =>
    [...document.querySelectorAll("main > *")].map((part) => JSON.stringify(part.getBoundingClientRect())),
  );

describe("a widget", () => {
  it("can be read without JavaScript", async (test) => {
    const { page } = await host.visit(test, "/example.html", { javaScriptEnabled: false });
    assert.match(await page.locator("main").innerText(), /val numbers = Channel<Int>\(\)\n +launch/);
  });

  it("runs and is driven as the manual shows", async (test) => {
    const { page } = await host.show(test, exampleIn("embedding.md", "html"), "");
    assert.equal(await printedBy(first(page)), "hello\n");
    const logged = page.waitForEvent("console", (message) => /^3 \d+$/.test(message.text()));
    await page.addScriptTag({ type: "module", content: exampleIn("embedding.md", "js") });
    await logged;
  });

  it("loads at most 15 kB before its first use, then one engine for twenty, and no fonts", async (test) => {
    const twenty = Array.from({ length: 20 }, (_, index) => widget(`launch { println(${index}) }`));
    const { page, requests } = await host.show(test, twenty.join(""));
    await page.waitForLoadState("networkidle");
    const files = await Promise.all(requests.slice(1).map(async (url) => (await fetch(url)).arrayBuffer()));
    const bytes = files.reduce((sum, file) => sum + gzipSync(file).length, 0);
    test.diagnostic(`${bytes} bytes gzipped in ${files.length} files`);
    assert.ok(bytes > 1000 && bytes <= 15_000, `${bytes} bytes`);

    const printed = await Promise.all((await page.locator("coro-scope").all()).map(printedBy));
    assert.deepEqual(
      printed,
      twenty.map((_, index) => `${index}\n`),
    );
    assert.equal(await page.evaluate(() => crossOriginIsolated), false);
    assert.deepEqual([requests.filter((url) => url.endsWith(".wasm")).length, page.workers().length], [1, 1]);
    assert.deepEqual(
      requests.filter((url) => !url.startsWith(host.origin) || url.includes("woff")),
      [],
    );
  });

  for (const width of [360, 1280]) {
    it(`moves nothing when it wakes or plays, and suits axe, at ${width} px`, async (test) => {
      const long = `repeat(50) { println("a line that is long enough to wrap, in a narrow widget or a wide one: $it") }`;
      const others = [widget(long, 'views="code output"'), widget(SAMPLE, 'height="420" views="code stage timeline"')];
      const options = { viewport: { width, height: 700 }, colorScheme: width === 360 ? "dark" : "light" } as const;
      const head = `<meta name="color-scheme" content="light dark">${SCRIPT}`;
      const app = await host.show(test, [widget(TWO), ...others].join("<p>Text</p>"), head, options);
      const asleep = await boxes(app.page);
      assert.deepEqual(await app.accessibilityFaults(), []);
      await app.page.evaluate(() =>
        Promise.all([...document.querySelectorAll("coro-scope")].map((it) => it.seek(Infinity))),
      );
      await app.page.locator(".timeline").waitFor();
      assert.deepEqual(await app.accessibilityFaults(), []);
      assert.deepEqual(await boxes(app.page), asleep);
      assert.equal(await app.page.evaluate(() => document.documentElement.scrollWidth), width);
    });
  }

  it("runs under a strict content security policy", async (test) => {
    const { page } = await strictHost.show(test, widget(TWO));
    const refusals: string[] = [];
    page.on("console", (message) => refusals.push(message.text()));
    assert.equal(await pressRun(first(page)), "parent\nchild\n");
    await page.locator(".stage .token").first().waitFor();
    assert.deepEqual(refusals, []);
  });

  it("runs with its script on another origin, and asks nothing of any third", async (test) => {
    const { page, requests } = await host.show(test, widget(TWO), SCRIPT.replace("/coroscope", cdn.origin));
    assert.equal(await pressRun(first(page)), "parent\nchild\n");
    const elsewhere = requests.filter((url) => !url.startsWith(cdn.origin) && !/^blob:|\/page-\d+\.html$/.test(url));
    assert.deepEqual(elsewhere, []);
  });

  it("runs from another origin under the policy that the guide gives for that", async (test) => {
    const policy = `default-src 'self'; script-src ${cdn.origin} 'wasm-unsafe-eval'; connect-src ${cdn.origin}; worker-src ${cdn.origin} blob:`;
    const head = `<meta http-equiv="Content-Security-Policy" content="${policy}">${SCRIPT.replace("/coroscope", cdn.origin)}`;
    const { page } = await host.show(test, widget(TWO), head);
    assert.equal(await pressRun(first(page)), "parent\nchild\n");
  });

  it("says when the engine cannot be fetched, and tries again", async (test) => {
    const { page } = await host.show(test, widget(TWO));
    await page.route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
    await page.getByRole("button", { name: "Run" }).click();
    assert.match(await page.getByRole("alert").innerText(), /could not load .*HTTP 503/);
    await page.unrouteAll();
    assert.equal(await pressRun(first(page)), "parent\nchild\n");
  });

  it("waits in a hidden tab panel, and draws there once it shows", async (test) => {
    const { page, requests } = await host.show(test, `<div hidden>${widget(TWO, "step=3")}${widget(TWO)}</div>`);
    await page.waitForLoadState("networkidle");
    assert.ok(!requests.some((url) => url.endsWith(".wasm")));
    await page.evaluate(() => document.querySelectorAll("coro-scope")[1]?.seek(3));
    await page.evaluate(() => document.querySelector("[hidden]")?.removeAttribute("hidden"));
    await reaches(page, 3);
    for (const element of await page.locator("coro-scope").all()) {
      await element.locator(".stage .token").first().waitFor();
      await element.locator(".editor .cm-line.current-step").waitFor();
      assert.ok(((await element.locator(".stage > .drawing").boundingBox())?.width ?? 0) > 1000);
    }
  });

  it("keeps styles in and out, and follows the page's theme", async (test) => {
    const style =
      "<style>main { font: italic 30px/3 serif; letter-spacing: 5px } pre, button { color: red !important } .dark { color: #eee }</style>";
    const { page } = await host.show(test, widget(TWO) + widget(TWO, "theme=darcula"), style + SCRIPT);
    await pressRun(first(page));
    const lineStyle = await page
      .locator(".cm-line")
      .first()
      .evaluate((line) => {
        const { fontStyle, letterSpacing, color } = getComputedStyle(line);
        return [fontStyle, letterSpacing, color];
      });
    assert.deepEqual(lineStyle, ["normal", "normal", "rgb(20, 23, 31)"]);
    assert.equal(await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length), 1);
    const schemes = () =>
      page.locator(".widget").evaluateAll((all) => all.map((it) => getComputedStyle(it).colorScheme));
    assert.deepEqual(await schemes(), ["light", "dark"]);
    await page.evaluate(() => document.body.classList.add("dark"));
    await page.locator(".dark-page").first().waitFor();
    assert.deepEqual(await schemes(), ["dark", "dark"]);
  });

  it("is driven by methods, and tells of it in events", async (test) => {
    const { page } = await host.show(test, widget(TWO, 'stops="2 4"'));
    const seen = await page.evaluate(async () => {
      const widget = document.querySelector("coro-scope") as HTMLElementTagNameMap["coro-scope"];
      const seen: unknown[] = [];
      document.body.addEventListener("coroscope-end", ({ detail }) => seen.push(detail.stdout));
      await widget.run();
      document.body.addEventListener("coroscope-step", ({ detail }) => seen.push(detail.step));
      for (const move of ["next", "next", "next", "previous"] as const) seen.push(await widget[move]());
      return seen;
    });
    assert.deepEqual(seen, ["parent\nchild\n", 2, true, 4, true, false, 2, true]);
    await first(page).evaluate((widget) => Object.assign(widget, { source: "println(7)" }));
    assert.equal(await printedBy(first(page)), "7\n");
    await page.evaluate(() => {
      const widget = document.querySelector("coro-scope") as Element;
      widget.remove();
      setTimeout(() => document.body.append(widget));
    });
    assert.equal(await pressRun(first(page)), "7\n");
    await page.getByRole("button", { name: "Reset" }).click();
    assert.equal(await printedBy(first(page)), "parent\nchild\n");
  });

  it("works by keyboard, and keeps typed keys from the page", async (test) => {
    const { page } = await host.show(test, widget(TWO), SCRIPT, { reducedMotion: "reduce" });
    await page.evaluate(() =>
      addEventListener("keydown", ({ key }) => key === "/" && document.body.classList.add("searching")),
    );
    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    await page.locator(".play:focus").waitFor();
    await page.keyboard.press("ArrowRight");
    await reaches(page, 2);
    await page.locator(".editor .cm-content").focus();
    await page.keyboard.type("// ");
    assert.equal(await sourceOf(first(page)), `// ${TWO}`);
    assert.equal(await page.locator(".searching").count(), 0);
    await page.locator(".problems .error").first().waitFor();
  });

  it("gives the result of the text that it has now, straight after an edit", async (test) => {
    const { page } = await host.show(test, widget("println(1)"));
    await pressRun(first(page));
    await page.locator(".editor .cm-content").selectText();
    const printed = await first(page).evaluate(async (widget: HTMLElementTagNameMap["coro-scope"]) => {
      const edited = new Promise((heard) => widget.addEventListener("coroscope-edit", heard));
      document.execCommand("insertText", false, "println(2)");
      await edited;
      return (await widget.run())?.stdout;
    });
    assert.equal(printed, "2\n");
  });

  it("plays by itself, or cannot be edited, when told to", async (test) => {
    const { page } = await host.show(test, widget(TWO, "autoplay readonly"));
    await reaches(page, 1);
    assert.equal(await page.locator(".editor .cm-content").getAttribute("contenteditable"), "false");
  });

  it("carries its code, seed and step to the playground", async (test) => {
    const { page } = await host.show(test, widget(SAMPLE, "seed=5 step=2"));
    await reaches(page, 2);
    // The address follows the step a moment later.
    const address = async () => new URL((await page.locator("a.open[href]").getAttribute("href")) as string);
    for (let tries = 0; tries < 100 && (await decodeLink((await address()).hash)).step !== 2; tries++)
      await page.waitForTimeout(50);
    const app = await PlaygroundPage.open(test, browser, (await address()).href);
    await app.ended("finished");
    assert.equal(await app.text(), SAMPLE.replace(/.*\/\/sample.*\n/g, ""));
    assert.deepEqual([await app.step(), await app.page.getByLabel(/^Seed/).inputValue()], [2, "5"]);
  });

  it("follows a schedule, here and in the playground, until its code is edited", async (test) => {
    const race = 'launch(Dispatchers.IO) { println("IO") }\nprintln("main")';
    const { outcomes } = await explore(race);
    const usual = (await run(race)).stdout;
    const rare = outcomes.find(({ stdout }) => stdout !== usual);
    const { page } = await host.show(test, widget(race, `schedule="${rare?.schedule}"`));
    assert.equal(await printedBy(first(page)), rare?.stdout);
    const app = await PlaygroundPage.open(
      test,
      browser,
      (await page.locator("a.open[href]").getAttribute("href")) as string,
    );
    await app.ended("finished");
    assert.equal(`${(await app.output()).join("\n")}\n`, rare?.stdout);
    await first(page).evaluate((widget, source) => Object.assign(widget, { source }), `${race} // edited`);
    assert.equal(await printedBy(first(page)), usual);
  });

  it("takes < > and & intact in each documented way, and names a mistake", async (test) => {
    const code =
      'val a = listOf<Int>(1)\nif (a[0] < 2 &&notEmpty(a)) println("<b>&copy</b>")\nfun notEmpty(a: List<Int>) = true';
    const ways = [
      widget(code),
      `<coro-scope><xmp>${code}</xmp></coro-scope>`,
      `<coro-scope><script type="text/plain">\r\n\t${code.replaceAll("\n", "\r\n\t")}\r\n</script></coro-scope>`,
    ];
    const mistakes = [
      `<coro-scope><pre>${code}</pre></coro-scope>`,
      widget(TWO, "views=stagee"),
      widget(TWO, "seed=-1"),
    ];
    const { page } = await host.show(test, [...ways, ...mistakes].join(""));
    for (const index of ways.keys()) {
      const element = page.locator("coro-scope").nth(index);
      assert.deepEqual([await sourceOf(element), await printedBy(element)], [code, "<b>&copy</b>\n"]);
    }
    assert.match(
      (await page.getByRole("alert").allInnerTexts()).join("\n"),
      /took <int> .*\n.*no view "stagee".*\nseed takes whole/,
    );
  });
});

describe("Kotlin Playground's conventions", () => {
  it("shows and edits only the sample, and unfolds the rest", async (test) => {
    const app = await host.show(test, `<pre><code class="kotlin">${SAMPLE}</code></pre>`, selecting(".kotlin"));
    const { page } = app;
    assert.equal((await page.locator(".poster-code").innerText()).trim(), "println(who)");
    await page.locator(".poster-code").click();
    await page.locator(".cm-content:focus").waitFor();
    await app.type("println(who.length)\nprintln(0)");
    for (const key of ["Delete", "Control+Home", "Backspace", "Control+Enter"]) await page.keyboard.press(key);
    assert.equal(await printedBy(first(page)), "3\n0\nend\n");
    assert.equal(await sourceOf(first(page)), SAMPLE.replace("println(who)", "println(who.length)\n    println(0)"));
    await app.button("Show the rest of the code").click();
    assert.match(await app.text(), /^fun main.*"Ada"\nprintln.*"end"\)\n}$/s);
  });

  it("applies a quick fix to the lines around the sample, unless it is read-only", async (test) => {
    const source = SAMPLE.replace("println(who)", "delay(1); println(who)");
    const { page } = await host.show(test, widget(source) + widget(source, "readonly"));
    const [open, locked] = [first(page), page.locator("coro-scope").last()];
    for (const element of [open, locked]) await element.getByRole("button", { name: "Run", exact: true }).click();
    await locked.locator(".problems .error").waitFor();
    assert.equal(await locked.locator(".fix").count(), 0);

    await open.getByRole("button", { name: "Make 'main' suspend" }).click();
    assert.deepEqual([await printedBy(open), await sourceOf(open)], ["Ada\nend\n", `suspend ${source}`]);
    await open.getByRole("button", { name: "Reset" }).click();
    assert.equal(await sourceOf(open), source);
  });

  it("keeps to the sample after a quick fix adds an import", async (test) => {
    const source = `import kotlin.math.abs\n${SAMPLE.replace("println(who)", "runBlocking { println(who) }")}`;
    const app = await host.show(test, widget(source));
    await printedBy(first(app.page));
    await app.page.locator(".cm-lintRange-warning").hover();
    await app.page.locator(".cm-diagnosticAction").click();
    await app.button("Reset").waitFor();
    await app.type("println(0)");
    const imports = "import kotlin.math.abs\nimport kotlinx.coroutines.runBlocking\n";
    assert.equal(await sourceOf(first(app.page)), imports + SAMPLE.replace("println(who)", "println(0)"));
  });

  it("honours the attributes, and hidden dependencies", async (test) => {
    const cat =
      '<textarea class="hidden-dependency">\n  package cat\n  import kotlin.math.abs\n  class Cat(val lives: List<Int>) { val left = abs(lives[0]) }</textarea>';
    const blocks = [
      `<code class="k" folded-button="false" theme="darcula">import cat.Cat\n${escaped(SAMPLE.replace('"Ada"', "Cat(listOf(-9)).left"))}${cat}</code>`,
      `<div class="k" none-markers>${SAMPLE}</div>`,
      '<div class="k" from="2" to="2">println(1)\nprintln(2)\nprintln(3)</div>',
      ...["data-highlight-only", 'mode="java"', 'data-target-platform="js"'].map(
        (it) => `<code class="k" ${it}>val x</code>`,
      ),
    ];
    const { page } = await host.show(test, blocks.join(""), selecting(".k"));
    const widgets = await page.locator("coro-scope").all();
    const looks = await Promise.all(
      widgets.map(async (it) => [await it.locator(".line").count(), await it.getByRole("button").count()].join()),
    );
    assert.deepEqual(looks, ["1,1", "7,1", "1,2", "1,0", "1,0", "1,0"]);
    assert.equal(await page.locator(".widget").first().getAttribute("data-theme"), "dark");
    assert.deepEqual(await Promise.all(widgets.slice(0, 3).map(printedBy)), ["9\nend\n", "Ada\nend\n", "1\n2\n3\n"]);
    assert.equal(await first(page).locator(".editor .cm-line").count(), 1);
    assert.equal(await page.locator("code.k:visible").count(), 0);
  });
});
