import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { isDeepStrictEqual } from "node:util";
import type { Exploration } from "../../www/coroscope.ts";
import { caseNamed, caseNames } from "../harness/cases.ts";
import { coroscope, file } from "../harness/command.ts";
import { explore } from "../harness/module.ts";
import { observe } from "../harness/recording.ts";
import { lostUpdates, TYPE_ERROR } from "../harness/snippets.ts";

const EXITS: Record<string, number> = { crashed: 1, deadlock: 4 };

describe("coroscope explore", () => {
  const race = file("Main.kt", lostUpdates());

  it("lists each outcome with a schedule that run replays", async () => {
    const { stdout, exit } = await coroscope("explore", race);
    assert.match(stdout, /\nExactly 3 outcomes: the search is complete\.\n$/);
    const listed = [...stdout.matchAll(/--schedule (\S+)\n {4}(\d)\n/g)];
    assert.deepEqual([exit, listed.map(([, , count]) => count).sort()], [0, ["2", "3", "4"]]);
    for (const [, schedule = "", count] of listed) {
      assert.deepEqual(await coroscope("run", race, "--schedule", schedule), {
        stdout: `${count}\n`,
        stderr: "",
        exit,
      });
    }
  });

  it("prints the module's JSON", async () => {
    assert.deepEqual(JSON.parse((await coroscope("explore", race, "--json")).stdout), await explore(lostUpdates()));
  });

  it("says at least, and why, when the budget is spent", async () => {
    const { stdout } = await coroscope("explore", file("Long.kt", lostUpdates(100)), "--budget", "0.5");
    assert.match(stdout, /\nAt least \d+ outcomes?, from \d+ schedules\. The search ended before/);
  });

  it("rejects what does not compile", async () => {
    const { stdout, stderr, exit } = await coroscope("explore", file("Wrong.kt", TYPE_ERROR));
    assert.deepEqual([stdout, exit], ["", 3]);
    assert.match(stderr, /Wrong\.kt:2:\d+: error/);
  });

  it("refuses a damaged schedule, or one for real threads", async () => {
    const damaged = await coroscope("run", race, "--schedule", "s1-17");
    const live = await coroscope("run", race, "--schedule", "s1", "--mode", "live");
    assert.deepEqual([damaged.exit, live.exit], [2, 2]);
    assert.match(damaged.stderr, /no schedule, or a damaged one/);
    assert.match(live.stderr, /real threads cannot follow a schedule/);
  });
});

describe("a complete search holds each outcome that the JVM gave", () => {
  let complete = 0;
  const subjects = caseNames().map(caseNamed);
  const runnable = subjects.filter(({ recording }) => "outcomes" in recording);
  for (const { path, debug, recording } of runnable) {
    it(path.replace(/.*cases\//, ""), async () => {
      const flags = debug ? ["--debug"] : [];
      const found: Exploration = JSON.parse(
        (await coroscope("explore", path, "--json", "--budget", "0.3", ...flags)).stdout,
      );
      if (!found.complete || !("outcomes" in recording)) return;
      complete++;
      for (const { seen: _, ...recorded } of recording.outcomes) {
        const exits = [];
        for (const { status, stdout, schedule } of found.outcomes) {
          if (!isDeepStrictEqual(observe(stdout, "", 0).stdout, recorded.stdout)) continue;
          const run = await coroscope("run", path, "--schedule", schedule, ...flags);
          assert.deepEqual([run.stdout, run.exit], [stdout, EXITS[status] ?? run.exit]);
          exits.push(status === "deadlock" ? "hang" : run.exit);
        }
        assert.ok(exits.includes(recorded.exit), `${JSON.stringify(recorded)} is not among the outcomes`);
      }
    });
  }
  it("and most are complete", () => assert.ok(complete >= runnable.length * 0.7, `${complete} of ${runnable.length}`));
});
