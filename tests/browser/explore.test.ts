import assert from "node:assert/strict";
import { after, it } from "node:test";
import { openModule, runIn, startBrowser } from "../harness/browser.ts";
import { caseNamed } from "../harness/cases.ts";
import { lostUpdates } from "../harness/snippets.ts";

const { browser, plain, close } = await startBrowser();
after(close);
const page = await openModule(await browser.newPage(), plain);

for (const [quiz, count] of Object.entries({ "event-loop": 12, "pool-of-1": 12, "pool-of-2": 24, "no-pools": 1 })) {
  it(`the order quiz ${quiz} has ${count} outcomes`, async () => {
    const { source } = caseNamed(`interception/order-quiz-${quiz}.kt`);
    const { complete, outcomes } = await page.evaluate((source) => coroscope.explore(source), source);
    assert.deepEqual([complete, new Set(outcomes.map(({ stdout }) => stdout)).size], [true, count]);
    for (const { schedule, stdout } of outcomes) assert.equal((await runIn(page)(source, { schedule })).stdout, stdout);
  });
}

it("a long search uses the spare cores, and gives them back", async () => {
  const [before, cores] = [page.workers().length, await page.evaluate(() => navigator.hardwareConcurrency)];
  const closings: Promise<unknown>[] = [];
  page.on("worker", (worker) => closings.push(new Promise((closed) => worker.once("close", closed))));
  await page.evaluate((source) => coroscope.explore(source, { budgetMs: 1500 }), lostUpdates(100));
  await Promise.all(closings);
  assert.deepEqual([closings.length, page.workers().length], [Math.min(cores - 1, 7), before]);
});
