import assert from "node:assert/strict";
import { describe, it } from "node:test";
import type { Exploration } from "../../www/coroscope.ts";
import { check, explore, run } from "../harness/module.ts";
import { CORES, HELLO, lostUpdates, TICKER, TYPE_ERROR } from "../harness/snippets.ts";

describe("explore", () => {
  it("gives each outcome with a schedule that replays it, traced or not", async () => {
    const { complete, outcomes } = await explore(lostUpdates());
    assert.deepEqual([complete, outcomes.map(({ stdout }) => stdout).sort()], [true, ["2\n", "3\n", "4\n"]]);
    for (const { schedule, ...outcome } of outcomes) {
      for (const trace of [false, true]) {
        const { status, stdout, reason } = await run(lostUpdates(), { schedule, trace });
        assert.deepEqual({ status, stdout, reason }, outcome);
      }
    }
  });

  it("takes the options of a run", async () => {
    assert.equal((await explore(CORES, { cores: 7 })).outcomes[0]?.stdout, "7\n");
  });

  it("streams what it finds, and stops when told", async () => {
    const [stop, seen] = [new AbortController(), [] as Exploration[]];
    const onProgress = (found: Exploration) => {
      seen.push(found);
      if (found.outcomes.length >= 20 && seen.length >= 12) stop.abort();
    };
    const result = await explore(lostUpdates(100), { budgetMs: Infinity, signal: stop.signal, onProgress });
    assert.deepEqual([result.complete, result], [false, seen.at(-1)]);
    assert.ok((seen[0] as Exploration).schedules < result.schedules);
    assert.equal(new Set(result.outcomes.map(({ stdout }) => stdout)).size, result.outcomes.length);
    for (const { schedule, stdout } of result.outcomes) {
      assert.equal((await run(lostUpdates(100), { schedule })).stdout, stdout);
    }
  });

  it("ends with its budget though the snippet never does", async () => {
    const { complete, outcomes, whyIncomplete } = await explore(TICKER, { budgetMs: 100 });
    assert.deepEqual([complete, outcomes], [false, []]);
    assert.match(whyIncomplete ?? "", /No run of the snippet came to an end/);
  });

  it("gives the diagnostics of a snippet that is rejected", async () => {
    const { complete, outcomes, diagnostics } = await explore(TYPE_ERROR);
    assert.deepEqual([complete, outcomes, diagnostics], [false, [], await check(TYPE_ERROR)]);
  });

  it("refuses bad options", async () => {
    await assert.rejects(explore(HELLO, { budgetMs: 0 }), /TypeError: budgetMs/);
    await assert.rejects(explore(HELLO, { cores: 0 }), /TypeError: cores/);
    await assert.rejects(run(HELLO, { schedule: "s1-3" }), /TypeError: schedule: this is no schedule/);
    await assert.rejects(run(HELLO, { schedule: "s1", mode: "live" }), /TypeError: real threads/);
  });
});
