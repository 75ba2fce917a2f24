import assert from "node:assert/strict";
import { afterEach, describe, it } from "node:test";
import { assertLimited, ENDLESS, isFoundByCheck, LIMITED, RECURSION, REFUSED } from "../harness/excesses.ts";
import { check, explore, run } from "../harness/module.ts";
import { HELLO } from "../harness/snippets.ts";

const MOST_BYTES = 2 * 2 ** 30;

describe("past a limit", { timeout: 600_000 }, () => {
  afterEach(async () => {
    assert.equal((await run(HELLO)).stdout, "hello\n");
    assert.ok(process.memoryUsage.rss() < MOST_BYTES, `${process.memoryUsage.rss()} bytes are in use`);
  });

  for (const [what, [source, error]] of Object.entries(REFUSED)) {
    it(`${what} is refused`, async () => {
      const { status, diagnostics } = await run(source);
      const others = isFoundByCheck(error) ? await check(source) : (await explore(source)).diagnostics;
      assert.equal(status, "rejected");
      for (const found of [diagnostics, others]) assert.match(found.map(({ message }) => message).join("\n"), error);
    });
  }

  for (const [what, [source, reason]] of Object.entries(LIMITED)) {
    it(`${what} ends the run`, async () => assertLimited(await run(source, { timeLimitMs: Infinity }), reason));
  }

  for (const [what, source] of Object.entries(ENDLESS)) {
    it(`${what} is cut off`, async () => assertLimited(await run(source, { timeLimitMs: 300 }), /time limit of 0.3 s/));
  }

  it("recursion throws what can be caught", async () => {
    assert.equal((await run(RECURSION)).stdout, "true\n");
  });

  it("Stop does not wait for the compiler", async () => {
    const [source] = REFUSED["inline functions that double"] ?? assert.fail();
    const stop = new AbortController();
    const [running, searching] = [run(source, { signal: stop.signal }), explore(source, { signal: stop.signal })];
    stop.abort();
    assert.deepEqual([(await running).status, (await searching).diagnostics], ["stopped", []]);
  });

  it("huge names fill the trace, and the run goes on", async () => {
    const source = `val name = "語".repeat(2100)
      repeat(7_500) { launch(CoroutineName("$it$name")) {}.join() }
      println("after")`;
    const { status, stdout, trace } = await run(source, { trace: true });
    assert.deepEqual([status, stdout, trace?.truncated], ["finished", "after\n", true]);
    assert.ok(trace?.texts.every(({ length }) => length <= 2001));
  });
});
