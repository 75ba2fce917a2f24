import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, it } from "node:test";
import type { RunOptions } from "../../www/coroscope.ts";
import { check, moduleUrl, run } from "../harness/module.ts";
import { CORES, CRASH, DEADLOCK, HELLO, RACE, SPIN, THREAD_NAME, TICKER, TYPE_ERROR } from "../harness/snippets.ts";

describe("run", () => {
  it("is simulated and untraced by default", async () => {
    const { reason, ...result } = await run(HELLO);
    const expected = { status: "finished", mode: "simulated", exitCode: 0, stdout: "hello\n", stderr: "" };
    assert.deepEqual(result, { ...expected, diagnostics: [] });
    assert.match(reason, /main/);
  });

  it("reports a crash, under the file's name", async () => {
    const { status, stdout, stderr, exitCode } = await run(CRASH, { fileName: "Demo.kt" });
    assert.deepEqual([status, stdout, exitCode], ["crashed", "before\n", 1]);
    assert.match(stderr, /IllegalStateException: boom\n\tat DemoKt\.main\(Demo\.kt:3\)/);
  });

  it("rejects with the diagnostics that check gives", async () => {
    const { status, stdout, diagnostics } = await run(TYPE_ERROR);
    assert.deepEqual([status, stdout, diagnostics.map(({ line }) => line)], ["rejected", "", [2]]);
    assert.deepEqual(diagnostics, await check(TYPE_ERROR));
  });

  it("reports a deadlock, with the output so far", async () => {
    const { status, stdout } = await run(DEADLOCK);
    assert.deepEqual([status, stdout], ["deadlock", "before\n"]);
  });

  it("names the time limit", async () => {
    const { status, reason } = await run(SPIN, { timeLimitMs: 100 });
    assert.deepEqual([status, reason], ["limit", "The run reached its time limit of 0.1 s."]);
  });

  it("runs in virtual time", async () => {
    assert.equal((await run('delay(3_600_000)\nprintln("an hour later")')).stdout, "an hour later\n");
  });

  it("takes cores, debug and seed", async () => {
    assert.equal((await run(CORES)).stdout, "4\n");
    assert.equal((await run(CORES, { cores: 7 })).stdout, "7\n");
    assert.equal((await run(THREAD_NAME, { debug: true })).stdout, "main @coroutine#1\n");
    const orders = await Promise.all([1, 1, 2, 3, 4, 5].map(async (seed) => (await run(RACE, { seed })).stdout));
    assert.equal(orders[0], orders[1]);
    assert.ok(new Set(orders).size > 1);
  });

  it("falls back to simulated in Node, and says why", async () => {
    const { mode, whyNotLive, stdout } = await run(HELLO, { mode: "live" });
    assert.deepEqual([mode, whyNotLive, stdout], ["simulated", "Live runs need a browser page.", "hello\n"]);
  });

  it("streams output in order, with its stream", async () => {
    const seen: string[] = [];
    const source = 'println("a")\nSystem.err.println("b")\nprintln("c")';
    const { stdout, stderr } = await run(source, { onOutput: (text, stream) => seen.push(`${stream} ${text}`) });
    assert.deepEqual([seen, stdout, stderr], [["stdout a\n", "stderr b\n", "stdout c\n"], "a\nc\n", "b\n"]);
  });

  it("stops when the signal aborts, and meanwhile serves other calls", async () => {
    const stop = new AbortController();
    const spinning = run(SPIN, { signal: stop.signal, timeLimitMs: Infinity });
    assert.deepEqual([(await run(HELLO)).stdout, await check(HELLO)], ["hello\n", []]);
    stop.abort();
    const { status, stdout } = await spinning;
    assert.deepEqual([status, stdout], ["stopped", "started\n"]);
  });

  it("runs nothing if the signal has aborted already", async () => {
    const { status, stdout } = await run(HELLO, { signal: AbortSignal.abort() });
    assert.deepEqual([status, stdout], ["stopped", ""]);
  });

  it("pauses an endless run, goes on where it was, and can be stopped while paused", async () => {
    const stop = new AbortController();
    const lengths: number[] = [];
    let printed = "";
    let parts = 0;
    const { status, stdout } = await run(TICKER, {
      signal: stop.signal,
      onOutput: (text) => (printed += text),
      onTracePart: () => parts++,
      pause: {
        afterMs: Infinity,
        afterEvents: 100,
        onPause: (resume) => (lengths.push(printed.length) < 2 ? resume() : stop.abort()),
      },
    });
    const ticks = stdout.trimEnd().split("\n").map(Number);
    assert.deepEqual([status, ticks, stdout.length], ["stopped", [...ticks.keys()], lengths[1]]);
    assert.ok((lengths[0] as number) < stdout.length && parts >= 2);
    assert.ok(ticks.length < 500, `${ticks.length} ticks are far beyond 200 events`);
  });

  it("ends the run and passes the error on when a callback throws", async () => {
    const onOutput = () => assert.fail("from the callback");
    await assert.rejects(run(TICKER, { onOutput }), /from the callback/);
    assert.equal((await run(HELLO)).stdout, "hello\n");
  });

  it("lets Node exit when it is done", () => {
    const script = `const { run } = await import("${moduleUrl}"); console.log((await run("print(6 * 7)")).stdout);`;
    const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", script], { timeout: 20_000 });
    assert.equal(String(printed), "42\n");
  });
});

describe("check", () => {
  it("places a diagnostic in UTF-16 units", async () => {
    const source = '// ü\r\nprintln("😀" + nobody)';
    const [{ line, column, from, to, severity } = assert.fail("no diagnostic")] = await check(source);
    assert.deepEqual([line, column, source.slice(from, to), severity], [2, 16, "nobody", "error"]);
  });

  it("offers fixes that mend the snippet", async () => {
    const source = "println(“é”)";
    const [diagnostic] = await check(source);
    const edits = diagnostic?.fixes[0]?.edits ?? [];
    const fixed = edits.reduceRight(
      (text, { from, to, insert }) => text.slice(0, from) + insert + text.slice(to),
      source,
    );
    assert.equal(fixed, 'println("é")');
  });
});

describe("bad input", () => {
  const badOptions = [{ mode: "fast" }, { seed: -1 }, { seed: 0.5 }, { cores: 0 }, { fileName: 1 }, { timeLimitMs: 0 }];
  for (const options of badOptions) {
    it(`${JSON.stringify(options)} is a TypeError that names the option`, async () => {
      const message = new RegExp(`^${Object.keys(options)} must be`);
      await assert.rejects(run(HELLO, options as RunOptions), { name: "TypeError", message });
    });
  }

  it("a source that is no string is a TypeError", async () => {
    await assert.rejects(run(undefined as never), TypeError);
    await assert.rejects(check(42 as never), TypeError);
  });

  const outcomes: [string, string, string][] = [
    ["an empty snippet", "", "finished"],
    ["a lone surrogate and a NUL", "val \ud800\0", "rejected"],
    ["endless recursion", "fun down(n: Int): Int = down(n + 1) + 1\nfun main() = println(down(0))", "crashed"],
  ];
  for (const [what, source, status] of outcomes) {
    it(`${what} is ${status}, and the next run works`, async () => {
      assert.equal((await run(source)).status, status);
      assert.equal((await run(HELLO)).stdout, "hello\n");
    });
  }
});
