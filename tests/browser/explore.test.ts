import assert from "node:assert/strict";
import { after, it } from "node:test";
import { openModule, runIn, startBrowser } from "../harness/browser.ts";
import { caseNamed } from "../harness/cases.ts";
import { lostUpdates } from "../harness/snippets.ts";

const { browser, plain, close } = await startBrowser();
after(close);
declare function startedWorkers(): Promise<number>;

const PATIENCE_MS = 60_000;
const page = await openModule(await browser.newPage(), plain);

for (const [quiz, count] of Object.entries({ "event-loop": 12, "pool-of-1": 12, "pool-of-2": 24, "no-pools": 1 })) {
  it(`the order quiz ${quiz} has ${count} outcomes`, async () => {
    const { source } = caseNamed(`interception/order-quiz-${quiz}.kt`);
    const { complete, outcomes } = await page.evaluate(
      ([source, budgetMs]) => coroscope.explore(source, { budgetMs }),
      [source, PATIENCE_MS] as const,
    );
    assert.deepEqual([complete, new Set(outcomes.map(({ stdout }) => stdout)).size], [true, count]);
    for (const { schedule, stdout } of outcomes) assert.equal((await runIn(page)(source, { schedule })).stdout, stdout);
  });
}

it("a long search uses the spare cores, and gives them back", async () => {
  const [before, cores] = [page.workers().length, await page.evaluate(() => navigator.hardwareConcurrency)];
  const spare = Math.min(cores - 1, 7);
  const closings: Promise<unknown>[] = [];
  page.on("worker", (worker) => closings.push(new Promise((closed) => worker.once("close", closed))));
  await page.exposeFunction("startedWorkers", () => closings.length);
  await page.evaluate(
    async ([source, budgetMs, spare]) => {
      const stop = new AbortController();
      const onProgress = async () => (await startedWorkers()) >= spare && stop.abort();
      await coroscope.explore(source, { budgetMs, signal: stop.signal, onProgress });
    },
    [lostUpdates(100), PATIENCE_MS, spare] as const,
  );
  await Promise.all(closings);
  assert.deepEqual([closings.length, page.workers().length], [spare, before]);
});
