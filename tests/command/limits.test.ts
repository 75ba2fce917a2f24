import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { coroscopeWithin, file } from "../harness/command.ts";
import { ENDLESS, isFoundByCheck, LIMITED, RECURSION, REFUSED } from "../harness/excesses.ts";

const capped = (command: string, source: string, ...options: string[]) =>
  coroscopeWithin({ megabytes: 1500, cpuSeconds: 20 }, command, file("Excess.kt", source), ...options);

describe("the compiler refuses", () => {
  for (const [what, [source, error]] of Object.entries(REFUSED)) {
    it(what, async () => {
      for (const command of isFoundByCheck(error) ? ["run", "check"] : ["run", "explore"]) {
        const { exit, stderr } = await capped(command, source);
        assert.match(stderr, error);
        assert.equal(exit, 3);
      }
    });
  }
});

for (const mode of ["simulated", "live"]) {
  describe(`a ${mode} run`, () => {
    for (const [what, [source, reason]] of Object.entries(LIMITED)) {
      it(`names its limit for ${what}`, async () => {
        const { exit, stdout, stderr } = await capped("run", source, "--mode", mode, "--time-limit", "inf");
        assert.match(stderr, reason);
        assert.deepEqual([exit, stdout.slice(0, 7)], [5, "before\n"]);
      });
    }

    for (const [what, source] of Object.entries(ENDLESS)) {
      it(`keeps its time limit in ${what}`, async () => {
        const { exit, stdout, stderr } = await capped("run", source, "--mode", mode, "--time-limit", "0.3");
        assert.match(stderr, /its time limit of 0.3 s/);
        assert.deepEqual([exit, stdout], [5, "before\n"]);
      });
    }

    it("catches the overflow of a stack of 10,000 frames or more", async () => {
      assert.equal((await capped("run", RECURSION, "--mode", mode)).stdout, "true\n");
    });
  });
}

describe("a search", () => {
  const excesses = ["one huge array", "endless output", "endless threads", "a huge product"];
  const sources = [
    ...excesses.map((what) => LIMITED[what]?.[0] as string),
    ENDLESS["a pattern that backtracks"] as string,
  ];
  it("keeps to its budget whatever the snippet does, and claims nothing", async () => {
    for (const source of sources) {
      const { exit, stdout } = await capped("explore", source, "--json", "--budget", "0.5");
      assert.deepEqual([exit, JSON.parse(stdout).complete], [0, false], source);
    }
  });
});
