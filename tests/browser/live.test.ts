/** Live runs use real threads, and leave the page alive. */

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import type { Page } from "playwright-core";
import type { Trace } from "../../www/coroscope.ts";
import { openModule, runIn, startBrowser } from "../harness/browser.ts";
import { DEADLOCK, HELLO, SPIN } from "../harness/snippets.ts";

const { browser, isolated, plain, close } = await startBrowser();
const page = await openModule(await browser.newPage(), isolated);
after(close);

async function live(source: string, where: Page = page) {
  const result = await runIn(where)(source, { mode: "live", trace: true });
  assert.deepEqual([result.mode, result.status], ["live", "finished"], JSON.stringify({ ...result, trace: undefined }));
  return { lines: result.stdout.trimEnd().split("\n"), trace: result.trace as Trace };
}

describe("a live run", () => {
  it("loses updates when coroutines on Default race on counter++", async () => {
    // Repeated, because a busy machine may run one round's workers one after the other.
    const { lines } = await live(`
      var counter = 0
      suspend fun main() {
          repeat(200) {
              counter = 0
              coroutineScope { repeat(4) { launch(Dispatchers.Default) { repeat(250_000) { counter++ } } } }
              if (counter != 1_000_000) return println(counter)
          }
      }`);
    assert.ok(Number(lines[0]) > 0 && Number(lines[0]) < 1_000_000, `the count was ${lines}`);
  });

  it("overlaps two CPU-bound coroutines in time, on different workers", async () => {
    // Threads that took turns on one worker would see each other move once a time slice, not in every few steps.
    const { lines } = await live(`
      val steps = IntArray(2)
      @Volatile var overlapped = false
      fun play(side: Int): String {
          while (!overlapped) {
              var movesSeen = 0
              repeat(1000) {
                  val other = steps[1 - side]
                  steps[side]++
                  if (steps[1 - side] != other) movesSeen++
              }
              if (movesSeen >= 50) overlapped = true
          }
          return Thread.currentThread().name
      }
      fun main() = runBlocking {
          val first = async(Dispatchers.Default) { play(0) }
          val second = async(Dispatchers.Default) { play(1) }
          println(first.await())
          println(second.await())
      }`);
    assert.match(lines.join(" "), /^DefaultDispatcher-worker-\d+ DefaultDispatcher-worker-\d+$/);
    assert.notEqual(lines[0], lines[1]);
  });

  it("runs Dispatchers.Main on the page's thread, and Default off it", async () => {
    // While a script holds the page's thread, whatever runs on that thread cannot go on.
    const source = `
      fun CoroutineScope.tickOn(dispatcher: CoroutineDispatcher, name: String) = launch(dispatcher) {
          while (true) {
              println("$name \${System.currentTimeMillis()}")
              delay(5)
          }
      }
      tickOn(Dispatchers.Main, "Main")
      tickOn(Dispatchers.Default, "Default")`;
    const { stdout, held } = await page.evaluate(async (source) => {
      const stop = new AbortController();
      let printed = "";
      let held: number[] = [];
      const hold = () => {
        const from = Date.now();
        while (Date.now() < from + 500);
        held = [from, Date.now()];
      };
      const onOutput = (text: string) => {
        printed += text;
        const latest = (name: string) => Number(printed.match(new RegExp(`(?<=${name} )\\d+`, "g"))?.at(-1));
        const bothAt = Math.min(latest("Main"), latest("Default"));
        if (bothAt > (held[1] ?? Infinity)) stop.abort();
        else if (bothAt && !held.length) hold();
      };
      return { ...(await coroscope.run(source, { mode: "live", signal: stop.signal, onOutput })), held };
    }, source);
    const [from = 0, to = 0] = held;
    const ticks = (name: string) => [...stdout.matchAll(new RegExp(`${name} (\\d+)`, "g"))].map(([, at]) => Number(at));
    const whileHeld = (at: number) => at > from + 50 && at < to - 50;
    assert.deepEqual(ticks("Main").filter(whileHeld), []);
    assert.ok(ticks("Main").some((at) => at >= to - 50));
    assert.ok(ticks("Default").some(whileHeld));
  });

  const blockers = {
    sleeps: 'fun main() {\n    println("started")\n    Thread.sleep(600_000)\n}',
    spins: SPIN,
    "waits for spinning workers": `fun main() = runBlocking {
        repeat(8) { launch(Dispatchers.IO) { while (true) {} } }
        println("started")
    }`,
  };
  for (const [what, source] of Object.entries(blockers)) {
    it(`lets the page paint while main ${what}, and stops within 100 ms`, async () => {
      const stopAfterTenFrames = async (source: string) => {
        const stop = new AbortController();
        let stoppedAt = Number.NaN;
        const onOutput = async () => {
          for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
          stoppedAt = performance.now();
          stop.abort();
        };
        const { status } = await coroscope.run(source, { mode: "live", signal: stop.signal, onOutput });
        return { status, tookMs: performance.now() - stoppedAt };
      };
      // The median of five, so that one hiccup of a busy machine does not decide.
      const times: number[] = [];
      while (times.length < 5) {
        const { status, tookMs } = await page.evaluate(stopAfterTenFrames, source);
        assert.equal(status, "stopped");
        times.push(tookMs);
      }
      assert.ok((times.sort((a, b) => a - b)[2] as number) < 100, `Stop took ${times} ms`);
    });
  }

  it("takes real time", async () => {
    const began = Date.now();
    await live("delay(300)");
    assert.ok(Date.now() - began >= 300);
  });

  it("runs and traces a bare launch on IO", async () => {
    const { lines, trace } = await live('launch(Dispatchers.IO) { println("hello") }');
    const printing = trace.events.find(({ what }) => typeof what === "object" && "Output" in what);
    assert.deepEqual(lines, ["hello"]);
    assert.ok(printing && printing.thread !== 0);
  });

  it("reports a deadlock", async () => {
    assert.equal((await runIn(page)(DEADLOCK, { mode: "live" })).status, "deadlock");
  });

  it("waits for the run before it, and can be stopped while it waits", async () => {
    const log = await page.evaluate(async () => {
      const log: string[] = [];
      const start = (name: string, ms: number, signal?: AbortSignal) =>
        coroscope
          .run(`print("${name} begins")\ndelay(${ms})`, { mode: "live", signal, onOutput: (text) => log.push(text) })
          .then(({ status }) => log.push(`${name} ${status}`));
      const [stopA, stopB] = [new AbortController(), new AbortController()];
      const runs = [start("A", 600_000, stopA.signal), start("B", 0, stopB.signal), start("C", 100), start("D", 0)];
      while (!log.length) await new Promise(requestAnimationFrame);
      stopB.abort();
      await runs[1];
      stopA.abort();
      await Promise.all(runs);
      return log;
    });
    assert.deepEqual(log, ["A begins", "B stopped", "A stopped", "C begins", "C finished", "D begins", "D finished"]);
  });

  it("works without Atomics.waitAsync", async () => {
    const older = await openModule(await browser.newPage(), isolated);
    await older.evaluate("delete Atomics.waitAsync");
    const { lines } = await live("println(withContext(Dispatchers.IO) { Thread.sleep(50); 42 })", older);
    assert.deepEqual(lines, ["42"]);
  });

  it("is simulated on a page that is not isolated, and says why", async () => {
    const run = runIn(await openModule(await browser.newPage(), plain));
    const { mode, whyNotLive, stdout } = await run(HELLO, { mode: "live" });
    assert.deepEqual([mode, stdout], ["simulated", "hello\n"]);
    assert.match(whyNotLive ?? "", /not cross-origin isolated/);
  });
});
