/** Nothing that a snippet does hurts the page, and neither does a fault of Coroscope's own. */

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { deflateSync } from "node:zlib";
import type { Locator, Page, Worker } from "playwright-core";
import { decodeLink } from "../../www/store/link.ts";
import { openModule, runIn, startBrowser } from "../harness/browser.ts";
import { assertLimited, ENDLESS, LIMITED, RECURSION, REFUSED } from "../harness/excesses.ts";
import { pressRun, printedBy, startHost, widget } from "../harness/host.ts";
import { PlaygroundPage } from "../harness/playground.ts";
import { HELLO } from "../harness/snippets.ts";
import { BAIT, plantTrap } from "../harness/trap.ts";

/** Multiplies the rounds of the stress tests. */
const STRESS = Number(process.env.STRESS ?? 1);
const MODES = ["live", "simulated"] as const;
const [HUGE_ARRAY = "", MEMORY = /./] = LIMITED["one huge array"] ?? assert.fail();

const { browser, isolated, close } = await startBrowser();
const host = await startHost(browser);
after(() => Promise.all([close(), host.close()]));

async function assertRecovers(app: PlaygroundPage): Promise<void> {
  await app.type(HELLO);
  await app.page.keyboard.press("Control+Enter");
  await app.page.locator(".output").getByText("hello", { exact: true }).waitFor();
  await app.runToEnd();
  assert.ok((await app.steps()) > 0);
}

describe("a live run", async () => {
  const page = await openModule(await browser.newPage(), isolated);
  after(() => page.close());
  const live = async (source: string, timeLimitMs = 60_000) => {
    const result = await runIn(page)(source, { mode: "live", timeLimitMs });
    assert.equal((await runIn(page)(HELLO, { mode: "live" })).stdout, "hello\n");
    return result;
  };

  it("is refused past each of the compiler's limits", async () => {
    for (const [what, [source, error]] of Object.entries(REFUSED)) {
      assert.match((await live(source)).diagnostics.map(({ message }) => message).join("\n"), error, what);
    }
  });

  for (const [what, [source, reason]] of Object.entries(LIMITED)) {
    it(`names its limit for ${what}`, async () => assertLimited(await live(source), reason));
  }

  for (const [what, source] of Object.entries(ENDLESS)) {
    it(`keeps its time limit in ${what}`, async () => assertLimited(await live(source, 500), /time limit of 0.5 s/));
  }

  it("catches the overflow of its stack", async () => {
    assert.equal((await live(RECURSION)).stdout, "true\n");
  });

  it("reads only values that were written, however its threads race", async () => {
    const races = await readFile(join(import.meta.dirname, "../harness/races.kt"), "utf8");
    for (let round = 0; round < STRESS; round++) {
      const { status, stdout } = await live(`const val ROUNDS = 20_000\n${races}`);
      assert.deepEqual([status, stdout], ["finished", "forged: 0\n"]);
    }
  });
});

describe("the playground", () => {
  for (const mode of MODES) {
    it(`names a limit, and keeps the text and the output: ${mode}`, async (test) => {
      const app = await PlaygroundPage.shared(test, browser, isolated.origin, HUGE_ARRAY, mode);
      assert.match(await app.ended("limit"), MEMORY);
      assert.deepEqual([await app.text(), (await app.output())[0]], [HUGE_ARRAY, "before"]);
      await assertRecovers(app);
    });
  }

  it("says that the trace is full, and runs on", async (test) => {
    const source = 'val name = "語".repeat(2100)\nrepeat(7_500) { launch(CoroutineName("$it$name")) {}.join() }';
    const app = await PlaygroundPage.shared(test, browser, isolated.origin, source);
    assert.match(await app.ended("finished"), /The trace reached its limit/);
    await assertRecovers(app);
  });

  it("refuses a link that unpacks to a gigabyte, and keeps the text", async (test) => {
    const app = await PlaygroundPage.shared(test, browser, isolated.origin, HELLO);
    await app.ended("finished");
    // Each piece ends on a byte and refers to nothing before it, so pieces can be strung together.
    const packed = deflateSync(Buffer.alloc(2 ** 24, " "), { finishFlush: 3 });
    const bomb = Buffer.concat([packed, ...Array(63).fill(packed.subarray(2))]);
    await app.page.goto(`${isolated.origin}/#v1=${bomb.toString("base64url")}`);
    assert.match(await app.page.getByRole("alert").innerText(), /unpacks to more than the size limit of 4 MB/);
    assert.equal(await app.text(), HELLO);
  });
});

/** Those of the page's thread that are left after a collection. */
async function wasmMemories(page: Page): Promise<{ bytes: number; isShared: boolean }[]> {
  const tools = await page.context().newCDPSession(page);
  await tools.send("HeapProfiler.collectGarbage");
  const { result } = await tools.send("Runtime.evaluate", { expression: "WebAssembly.Memory.prototype" });
  const { objects } = await tools.send("Runtime.queryObjects", { prototypeObjectId: result.objectId ?? "" });
  const memories = await tools.send("Runtime.callFunctionOn", {
    objectId: objects.objectId,
    functionDeclaration: `function () {
      return this.map(({ buffer }) => ({ bytes: buffer.byteLength, isShared: buffer instanceof SharedArrayBuffer }));
    }`,
    returnByValue: true,
  });
  await tools.detach();
  return memories.result.value;
}

describe("when Coroscope itself fails", () => {
  const SOURCE = `launch(Dispatchers.IO) { println("${BAIT}") }`;
  const faults: Record<string, [mode: (typeof MODES)[number], plant: (app: PlaygroundPage) => Promise<unknown>]> = {
    "in its worker": [
      "simulated",
      async ({ page }) => (await simulatedWorker(page)).evaluate(plantTrap, { onText: BAIT }),
    ],
    "in a live run": ["live", ({ page }) => page.evaluate(plantTrap, { onText: BAIT, inFile: "/live-" })],
    "in playback": ["simulated", ({ page }) => page.evaluate(plantTrap, {})],
  };
  for (const [where, [mode, plant]] of Object.entries(faults)) {
    it(`${where}, the page says so, offers a link, and runs again`, async (test) => {
      const app = await PlaygroundPage.shared(test, browser, isolated.origin, SOURCE, mode);
      await app.page.locator(".output").getByText(BAIT, { exact: true }).waitFor();
      await app.ended("finished");
      await app.seek(1);
      await plant(app);
      await app.page.keyboard.press("Control+Enter");
      assert.match(await app.ended("failed"), /This is a bug in Coroscope.*planted/);
      const link = await app.page.locator(".run-status a[href]").getAttribute("href");
      assert.deepEqual([(await decodeLink(new URL(link ?? "").hash)).source, await app.text()], [SOURCE, SOURCE]);
      await assertRecovers(app);
    });
  }

  it("in a live run, the discarded instance's memory is freed", async (test) => {
    const page = await openModule(await browser.newPage(), isolated);
    test.after(() => page.close());
    await page.evaluate(plantTrap, { onText: BAIT });
    await assert.rejects(runIn(page)(SOURCE, { mode: "live" }), /planted/);
    assert.equal((await runIn(page)(HELLO, { mode: "live" })).stdout, "hello\n");
    // A timer that the failed run had set holds it a little longer.
    const shared = async () => (await wasmMemories(page)).filter(({ isShared }) => isShared).length;
    for (let tries = 0; tries < 20 && (await shared()) > 1; tries++) await page.waitForTimeout(100);
    assert.equal(await shared(), 1);
  });

  it("by never answering, its worker is replaced", async (test) => {
    const page = await browser.newPage();
    test.after(() => page.close());
    await page.clock.install();
    const run = runIn(await openModule(page, isolated));
    await page.evaluate((source) => coroscope.check(source), HELLO);
    await page.workers()[0]?.evaluate(() => {
      performance.now = () => {
        for (;;);
      };
    });
    const rejected = assert.rejects(run(HELLO), /no answer within its time limit of 20 s/);
    await page.evaluate(() => new Promise(queueMicrotask as (done: (value?: unknown) => void) => void));
    await page.clock.runFor(21_000);
    await rejected;
    assert.equal((await run(HELLO)).stdout, "hello\n");
  });

  it("in one widget's playback, the others on the page still run", async (test) => {
    const { page } = await host.show(test, widget(HELLO) + widget(SOURCE));
    const [first, second] = (await page.locator("coro-scope").all()) as [Locator, Locator];
    await pressRun(first);
    await first.evaluate((element: HTMLElementTagNameMap["coro-scope"]) => element.seek(0));
    await pressRun(second);
    await page.evaluate(plantTrap, {});
    // More steps than the playhead keeps scenes for.
    await second.evaluate(async (element: HTMLElementTagNameMap["coro-scope"]) => {
      for (let step = 0; step < 6; step++) await element.seek(step);
    });
    await second.getByText(/This is a bug in Coroscope.*planted/).waitFor();
    await second.getByRole("button", { name: "Run again" }).click();
    assert.deepEqual([await printedBy(first), await printedBy(second)], ["hello\n", `${BAIT}\n`]);
  });
});

describe("a widget", () => {
  it("names a limit at once on a slide, and the next slide runs", async (test) => {
    const slide = (title: string, source: string) => `## ${title}\n\n\`\`\`kotlin\n${source}\n\`\`\`\n`;
    await writeFile(join(host.folder, "limit.md"), slide("One", HUGE_ARRAY) + slide("Two", HELLO));
    const { page } = await host.visit(test, "/coroscope/talk.html?deck=../limit.md");
    await page.getByText(MEMORY).waitFor();
    await page.keyboard.press("]");
    await page.getByRole("heading", { name: "Two" }).waitFor();
    assert.equal(await printedBy(page.locator("coro-scope")), "hello\n");
  });

  it("that never ends pauses, and keeps no other from running", async (test) => {
    const { page } = await host.show(test, widget(ENDLESS["a pattern that backtracks"] ?? "") + widget(HELLO));
    await page.getByRole("button", { name: "Run", exact: true }).first().click();
    assert.equal(await pressRun(page.locator("coro-scope").last()), "hello\n");
    await page.getByRole("button", { name: "Go on" }).waitFor();
  });
});

async function simulatedWorker(page: Page) {
  const isIt = (worker: Worker) => worker.url().includes("simulated");
  return page.workers().find(isIt) ?? page.waitForEvent("worker", isIt);
}

describe("runs and stops in one tab", () => {
  const BUSY = `repeat(4) { launch(Dispatchers.Default) { while (true) { List(1000) { "$it" }; delay(1) } } }
    thread { while (true) Thread.sleep(1) }`;

  /** Counts only the runs that had begun. */
  async function runAndStop(times: number): Promise<void> {
    const status = () => document.querySelector<HTMLElement>(".run-status");
    const pause = () => new Promise((done) => setTimeout(done, 20));
    const press = (name: string) =>
      [...document.querySelectorAll("button")].find((button) => button.textContent.trim().startsWith(name))?.click();
    for (let stopped = 0; stopped < times; ) {
      press("Run");
      do await pause();
      while (status()?.dataset.status === "stopped");
      press("Stop");
      while (status()?.dataset.status !== "stopped") await pause();
      if (!status()?.textContent.includes("before it began")) stopped++;
    }
  }

  /** The worker's memory shows in the views that strings are decoded from. */
  function watchMemory(): void {
    const { decode } = TextDecoder.prototype;
    TextDecoder.prototype.decode = function (view?: Uint8Array) {
      Object.assign(globalThis, { wasmBytes: view?.buffer.byteLength });
      return decode.call(this, view);
    };
  }

  async function measure(page: Page) {
    const memories = await wasmMemories(page);
    const tools = await page.context().newCDPSession(page);
    const inWorker = await (await simulatedWorker(page)).evaluate<number>("globalThis.wasmBytes ?? 0");
    const [{ usedSize }, { nodes }] = [
      await tools.send("Runtime.getHeapUsage"),
      await tools.send("Memory.getDOMCounters"),
    ];
    await tools.detach();
    const megabytes = (bytes: number) => Math.round(bytes / 1e5) / 10;
    const wasmMb = megabytes(memories.reduce((sum, { bytes }) => sum + bytes, inWorker));
    return { workers: page.workers().length, wasmMb, scriptMb: megabytes(usedSize), nodes };
  }

  for (const mode of MODES) {
    it(`leave memory and workers flat: ${mode}`, async (test) => {
      const app = await PlaygroundPage.shared(test, browser, isolated.origin, BUSY, mode);
      const { page } = app;
      await page.locator(".run-status[data-status=running], .run-status[data-status=paused]").waitFor();
      await (await simulatedWorker(page)).evaluate(watchMemory);
      await app.type(`${BUSY} `);
      await page.keyboard.press("Control+Enter");
      await app.button("Stop").click();
      await app.ended("stopped");
      await page.evaluate(runAndStop, 20);
      const before = await measure(page);
      await page.evaluate(runAndStop, 50 * STRESS);
      const later = await measure(page);
      test.diagnostic(JSON.stringify({ before, later }));
      assert.equal(later.workers, before.workers);
      // A run that was kept would hold 4 MB or more.
      assert.ok(
        later.wasmMb < before.wasmMb + 50 && later.scriptMb < before.scriptMb + 5 && later.nodes < before.nodes + 2000,
      );
    });
  }
});
