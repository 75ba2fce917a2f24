import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { COMMAND, coroscope, file, scratch } from "../harness/command.ts";
import { CORES, CRASH, DEADLOCK, HELLO, RACE, SPIN, THREAD_NAME, TICKER, TYPE_ERROR } from "../harness/snippets.ts";

const hello = file("hello.kt", HELLO);
const wrong = file("wrong.kt", TYPE_ERROR);

for (const mode of ["simulated", "live"]) {
  describe(`coroscope run --mode ${mode}`, () => {
    const run = (source: string, ...flags: string[]) =>
      coroscope("run", file("a.kt", source), "--mode", mode, ...flags);

    it("prints only the snippet's output when it simply finishes", async () => {
      assert.deepEqual(await run(HELLO), { stdout: "hello\n", stderr: "", exit: 0 });
    });

    it("exits with 1 and the JVM's report when main throws", async () => {
      const { stdout, stderr, exit } = await run(CRASH);
      assert.deepEqual([stdout, exit], ["before\n", 1]);
      assert.match(stderr, /^Exception in thread "main" java\.lang\.IllegalStateException: boom\n\tat .*\(a\.kt:3\)/);
    });

    it("exits with 3 and the place of the error when the snippet is rejected", async () => {
      const { stdout, stderr, exit } = await run(TYPE_ERROR);
      assert.deepEqual([stdout, exit], ["", 3]);
      assert.match(stderr, /^a\.kt:2:\d+: error: /);
    });

    it("exits with 4 and says so on a deadlock", async () => {
      const { stdout, stderr, exit } = await run(DEADLOCK);
      assert.deepEqual([stdout, exit], ["before\n", 4]);
      assert.match(stderr, /^coroscope: .*deadlock/i);
    });

    it("exits with 5 and names the limit when time runs out", async () => {
      const { stdout, stderr, exit } = await run(SPIN, "--time-limit", "0.5");
      assert.deepEqual([stdout, exit], ["started\n", 5]);
      assert.match(stderr, /time limit of 0\.5 s/);
    });

    it("exits with the code given to exitProcess", async () => {
      assert.equal((await run("fun main() {\n    kotlin.system.exitProcess(42)\n}")).exit, 42);
    });

    it("says on stderr that daemon work was cut off", async () => {
      const { stdout, stderr, exit } = await run("fun main() {\n    GlobalScope.launch { delay(60_000) }\n}");
      assert.deepEqual([stdout, exit], ["", 0]);
      assert.match(stderr, /^coroscope: /m);
    });

    it("takes --cores and --debug", async () => {
      assert.equal((await run(CORES, "--cores", "7")).stdout, "7\n");
      assert.equal((await run(THREAD_NAME, "--debug")).stdout, "main @coroutine#1\n");
    });

    it("writes the trace", async () => {
      await run(HELLO, "--trace", "out.json");
      const { events, texts, truncated } = JSON.parse(readFileSync(join(scratch, "out.json"), "utf8"));
      const printed = events.find((event: { what: { Output?: unknown } }) => event.what.Output);
      assert.deepEqual([texts[printed.what.Output.text], printed.line, truncated], ["hello\n", 2, false]);
    });
  });
}

describe("coroscope run", () => {
  it("gives one order for each seed, and others for other seeds", async () => {
    const race = file("race.kt", RACE);
    const order = async (seed: number) => (await coroscope("run", race, "--seed", String(seed))).stdout;
    const orders = await Promise.all([1, 2, 3, 4, 5, 6].map(order));
    assert.equal(await order(1), orders[0]);
    assert.ok(new Set(orders).size > 1);
  });

  it("ends quietly when its reader goes away", async () => {
    const child = spawn(COMMAND, ["run", file("ticker.kt", TICKER)], { cwd: scratch });
    child.stdout.once("data", () => child.stdout.destroy());
    const [stderr] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
    assert.equal(stderr.join(""), "");
  });
});

describe("coroscope check", () => {
  it("is silent on a good file, and does not run it", async () => {
    assert.deepEqual(await coroscope("check", hello), { stdout: "", stderr: "", exit: 0 });
  });

  it("quotes the line of each error, in every file", async () => {
    const { stderr, exit } = await coroscope("check", wrong, hello, file("open.kt", "fun main() {\n    println(\n}\n"));
    assert.equal(exit, 3);
    assert.match(stderr, /^wrong\.kt:2:\d+: error: .*\n.*\n2 \| {5}val count: Int = "three"\n {2}\| +\^+$/m);
    assert.match(stderr, /^open\.kt:\d+:\d+: error: /m);
  });

  it("passes a file that has only warnings", async () => {
    const source = "import kotlinx.coroutines.*\n\nfun main() = runBlocking { launch {} }\n";
    const { stderr, exit } = await coroscope("check", file("slip.kt", source));
    assert.equal(exit, 0);
    assert.match(stderr, /^slip\.kt:3:\d+: warning: /);
  });

  it("gives JSON with --json", async () => {
    const { stdout, stderr, exit } = await coroscope(
      "check",
      "--json",
      hello,
      file("name.kt", 'println("😀" + nobody)'),
    );
    const [{ message, hint: _, fixes: __, ...place }, ...others] = JSON.parse(stdout);
    assert.deepEqual(place, { file: "name.kt", line: 1, column: 16, from: 15, to: 21, severity: "error" });
    assert.match(message, /nobody/);
    assert.deepEqual([others, stderr, exit], [[], "", 3]);
  });

  it("checks each Kotlin fence of a Markdown file, at its place in that file", async () => {
    const markdown = [
      ["# Guide", "```kotlin", 'println("fine")', "```"],
      ["```js", "not kotlin (", "```"],
      ["1. In a list:", '   ```kotlin title="A.kt"', "   val a = 1", "   println(first)", "   ```"],
      ["", "> ~~~kt", "> val a = 1", "> println(second)", "> ~~~", "", "```kotlin", "```"],
    ].flat();
    for (const lineEnd of ["\n", "\r\n"]) {
      const { stderr, exit } = await coroscope("check", file("guide.md", markdown.join(lineEnd)));
      assert.deepEqual([stderr.match(/^guide\.md:\d+:\d+/gm), exit], [["guide.md:11:12", "guide.md:16:11"], 3]);
    }
  });
});

describe("bad usage exits with 2", () => {
  const usages: [RegExp, ...string[]][] = [
    [/Usage/],
    [/<FILE>/, "run"],
    [/<FILES?>/, "check"],
    [/missing\.kt/, "run", "missing.kt"],
    [/missing\.kt/, "check", hello, "missing.kt"],
    [/UTF-8/, "run", file("binary.kt", new Uint8Array([0xff, 0xfe, 0]))],
    [/--mode/, "run", hello, "--mode", "fast"],
    [/--seed/, "run", hello, "--seed", "x"],
    [/--cores/, "run", hello, "--cores", "0"],
    [/--time-limit/, "run", hello, "--time-limit", "0"],
    [/nowhere/, "run", hello, "--trace", "nowhere/out.json"],
  ];
  for (const [message, ...args] of usages) {
    it(`coroscope ${args.join(" ")}`, async () => {
      const { stdout, stderr, exit } = await coroscope(...args);
      assert.deepEqual([stdout, exit], ["", 2]);
      assert.match(stderr, message);
    });
  }
});
