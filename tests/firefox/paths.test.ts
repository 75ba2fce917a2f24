/** The main paths in Firefox, on a host that sets no headers. The tests share one profile, and follow on each other. */

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { Key } from "selenium-webdriver";
import type { RunResult } from "../../www/coroscope.ts";
import { Firefox, whyNoFirefox } from "../harness/firefox.ts";
import { inRepository } from "../harness/repository.ts";
import { CRASH, SPIN } from "../harness/snippets.ts";
import { StaticHost } from "../harness/static-host.ts";

const THREADS = `fun main() = runBlocking {
    val parts = List(4) { async(Dispatchers.Default) { delay(10); (1..100_000).sumOf { it % 7 } } }
    println(parts.awaitAll().sum())
}`;
const RECURSION = `fun deep(n: Int): Int = deep(n + 1) + 1
fun main() = try { println(deep(0)) } catch (e: StackOverflowError) { println("caught") }`;
const DECK = '# One\n\n```kotlin\nlaunch { println("on " + "stage") }\n```\n\n# Two\n';

describe("Firefox", { skip: whyNoFirefox }, async () => {
  const downloads = mkdtempSync(join(tmpdir(), "coroscope-firefox-"));
  const firefox = new Firefox(downloads);
  const { driver } = firefox;
  after(() => driver.quit().finally(() => rmSync(downloads, { recursive: true })));
  const host = await StaticHost.start({ after });
  const playground = host.deploy("/coroscope/");
  host.files.set("/index.html", readFileSync(inRepository("examples/page/index.html"))).set("/deck.md", DECK);

  const step = () => firefox.evaluate<number>('document.querySelector("coro-scope").step');
  async function retype(source: string): Promise<void> {
    await firefox.click(".editor .cm-content");
    await firefox.pressWithControl("a");
    await firefox.press(source);
    await firefox.pressWithControl(Key.ENTER);
  }
  async function assertTalkRuns(): Promise<void> {
    await firefox.find(".output", "on stage");
    await firefox.press(Key.PAGE_DOWN);
    await driver.wait(async () => (await step()) > 0);
    await firefox.press("]");
    await firefox.find("h1", "Two");
  }

  it("runs a widget, and the reader's edit of it", async () => {
    await driver.get(host.origin);
    await firefox.click("button.start");
    await firefox.find(".transport");
    await retype("println(6 * 7000)");
    await firefox.find(".output", "42000");
    assert.deepEqual(await firefox.evaluate("navigator.serviceWorker.getRegistrations()"), []);
  });

  it("gives the playground real threads through its service worker", async () => {
    await driver.get(playground);
    await firefox.find("[data-status=finished]");
    await retype("launch(Dispatchers.IO) { println(6 * 7000) }");
    await firefox.find(".output", "42000");
    assert.doesNotMatch(await (await firefox.find("[data-status=finished]")).getText(), /simulated/);
  });

  for (const mode of ["simulated", "live"]) {
    it(`runs the module ${mode}`, async () => {
      const run = async (source: string, timeLimitMs?: number) => {
        const call = '(await import("/coroscope/coroscope.js")).run(arguments[0], { ...arguments[1] })';
        const result = await firefox.evaluate<RunResult>(call, source, { mode, timeLimitMs });
        return [result.mode, result.status, result.stdout];
      };
      assert.deepEqual(await run(THREADS), [mode, "finished", "1200000\n"]);
      assert.deepEqual(await run(CRASH), [mode, "crashed", "before\n"]);
      assert.deepEqual(await run(RECURSION), [mode, "finished", "caught\n"]);
      assert.deepEqual((await run(SPIN, 300)).slice(0, 2), [mode, "limit"]);
    });
  }

  it("opens the playground offline, with its text and its panels", async (test) => {
    await driver.wait(() => firefox.evaluate('caches.match("index.html").then(Boolean)'));
    host.state = "unreachable";
    test.after(() => Object.assign(host, { state: "up" }));
    await driver.get(playground);
    await firefox.find(".output", "42000");
    await firefox.click("button", "Timeline");
    await firefox.find("section[aria-label=Timeline] svg");
    assert.ok(await firefox.evaluate("crossOriginIsolated"));
  });

  it("steps through a talk, and saves it as a file that runs by itself", async () => {
    await driver.get(`${playground}talk.html?deck=/deck.md`);
    await assertTalkRuns();
    await firefox.press("s");
    await driver.wait(
      () => readdirSync(downloads).join() === "deck.html" && readFileSync(join(downloads, "deck.html")).length,
    );
    host.state = "unreachable";
    await driver.get(pathToFileURL(join(downloads, "deck.html")).href);
    await assertTalkRuns();
  });
});
