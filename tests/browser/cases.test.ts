import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, describe, it } from "node:test";
import { openModule, runIn, startBrowser } from "../harness/browser.ts";
import { caseNamed, caseNames, describeCases, throughModule } from "../harness/cases.ts";
import { coroscope, scratch } from "../harness/command.ts";

const { browser, isolated, close } = await startBrowser();
const run = runIn(await openModule(await browser.newPage(), isolated));
after(close);

for (const mode of ["simulated", "live"] as const) {
  describeCases("in Chromium", mode, (subject) => throughModule(run, subject, mode));
}

describe("the same source and seed give the same trace natively and in Chromium", () => {
  for (const name of caseNames().filter((name) => /^(interception|dispatchers|threads)\b/.test(name))) {
    it(name, async () => {
      const { path, source } = caseNamed(name);
      for (const seed of [0, 2 ** 40 + 7]) {
        await coroscope("run", path, "--seed", String(seed), "--trace", "trace.json");
        const { trace } = await run(source, { seed, fileName: basename(path), trace: true });
        assert.ok(trace?.events.length);
        assert.deepEqual(trace, JSON.parse(readFileSync(join(scratch, "trace.json"), "utf8")));
      }
    });
  }
});
