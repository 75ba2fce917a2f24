/** The programs in tests/cases/invariants check themselves. As cases they run on seed 0 and live; here, on other seeds. */

import { it } from "node:test";
import { assertAsRecorded, caseNamed, caseNames } from "../harness/cases.ts";
import { coroscope } from "../harness/command.ts";
import { observe } from "../harness/recording.ts";

const SEEDS = 20;

for (const name of caseNames().filter((each) => each.startsWith("invariants/"))) {
  it(`${name} holds on ${SEEDS} schedules`, async () => {
    const subject = caseNamed(name);
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { stdout, stderr, exit } = await coroscope(
        "run",
        subject.path,
        "--seed",
        `${seed}`,
        "--cores",
        `${2 + (seed % 3)}`,
      );
      assertAsRecorded(subject, "simulated", observe(stdout, stderr, exit));
    }
  });
}
