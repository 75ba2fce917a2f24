/** The search of schedules: how soon it finds a bug beside Lincheck, how fast it goes, and the order quizzes. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import type { Status } from "../../../www/coroscope.ts";
import { runIn } from "../../harness/browser.ts";
import { caseNamed } from "../../harness/cases.ts";
import { withEngine, withModule } from "../module.ts";
import { searchWithLincheck } from "../peers/lincheck.ts";
import { textOf } from "../programs.ts";
import { eachWithin, type Findings, figure } from "../report.ts";
import { inTurn, median, medianOf, PATIENCE_MS, type Rig, repeated } from "../rig.ts";

/** With how each ends here, and what Lincheck says of it. */
const BUGS: [string, Status, RegExp][] = [
  ["lost-update", "crashed", /IllegalStateException: an update was lost/g],
  ["check-then-act", "crashed", /IllegalStateException: it was closed after the check/g],
  ["lock-order", "deadlock", /The execution has hung|deadlock/gi],
];
const QUIZ_OUTCOMES = { "event-loop": 12, "pool-of-1": 12, "pool-of-2": 24, "no-pools": 1 };
const SEARCHES = 4;
const LINCHECK_DEFAULT_SCHEDULES = 10_000;
const RATE = { ms: 2000, lincheckSchedules: 500 };

/** Runs in the page. It stops at the first outcome that is not a finished run. */
async function timedSearch([source, budgetMs]: readonly [string, number]) {
  const stop = new AbortController();
  const began = performance.now();
  const found = await coroscope.explore(source, {
    budgetMs,
    signal: stop.signal,
    onProgress: ({ outcomes }) => outcomes.some(({ status }) => status !== "finished") && stop.abort(),
  });
  return { ...found, ms: performance.now() - began };
}

const search = (page: Page, source: string, budgetMs = PATIENCE_MS) =>
  page.evaluate(timedSearch, [source, budgetMs] as const);

async function timeToBug(page: Page, source: string, expected: Status): Promise<number> {
  const { outcomes, ms } = await search(page, source);
  const bad = outcomes.find(({ status }) => status === expected);
  assert.ok(bad, `no run ${expected}: ${JSON.stringify(outcomes)}`);
  assert.equal((await runIn(page)(source, { schedule: bad.schedule })).status, expected);
  return ms;
}

const firstAndWarm = ([first = NaN, ...later]: number[]) => ({ first, warm: Math.min(...later) });

async function measureBug(rig: Rig, [name, status, report]: (typeof BUGS)[number]) {
  const source = textOf(`programs/${name}.kt`);
  const { stdout, times } = await searchWithLincheck(rig, source, LINCHECK_DEFAULT_SCHEDULES, SEARCHES);
  assert.ok((stdout.match(report)?.length ?? 0) >= SEARCHES, `Lincheck missed ${name}: ${stdout}`);
  const searches = (page: Page) => repeated({ samples: SEARCHES }, () => timeToBug(page, source, status));
  const pages = (await repeated(rig, () => withEngine(rig, "simulated", searches))).map(firstAndWarm);
  const ours = { first: median(pages.map(({ first }) => first)), warm: median(pages.map(({ warm }) => warm)) };
  return { name, ours, lincheck: firstAndWarm(times) };
}

async function ourRate(page: Page, name: string): Promise<number> {
  const { complete, outcomes, schedules, ms } = await search(page, textOf(`programs/${name}.kt`), RATE.ms);
  assert.ok(!complete, `${name} has too few schedules to be timed`);
  assert.deepEqual(
    outcomes.map(({ status }) => status),
    ["finished"],
  );
  return (schedules / ms) * 1000;
}

async function rates(rig: Rig) {
  const { stdout, times } = await searchWithLincheck(
    rig,
    textOf("programs/many-threads.kt"),
    RATE.lincheckSchedules,
    2,
  );
  assert.equal(stdout, "passed\npassed\n");
  return withEngine(rig, "simulated", async (page) => [
    ["many-threads", await ourRate(page, "many-threads"), (RATE.lincheckSchedules / Math.min(...times)) * 1000],
    ["many-coroutines", await ourRate(page, "many-coroutines"), undefined],
  ]);
}

async function measureQuiz(rig: Rig, [name, expected]: [string, number]) {
  const { source } = caseNamed(`interception/order-quiz-${name}.kt`);
  const ms = await medianOf(rig, async () => {
    const { complete, outcomes, ms } = await withModule(rig, (page) => search(page, source));
    assert.deepEqual([complete, outcomes.length], [true, expected], name);
    return ms;
  });
  return { name, expected, ms };
}

export async function explore(rig: Rig): Promise<Findings> {
  const bugs = await inTurn(BUGS, (bug) => measureBug(rig, bug));
  const schedulesASecond = await rates(rig);
  const quizzes = await inTurn(Object.entries(QUIZ_OUTCOMES), (quiz) => measureQuiz(rig, quiz));
  const slowestQuiz = Math.max(...quizzes.map(({ ms }) => ms));
  return {
    targets: [
      ...(["first", "warm"] as const).map((which) => ({
        what: `\`explore\` → the first failing schedule, ${which} search`,
        must: "2× Lincheck",
        ...eachWithin(
          { least: 2 },
          bugs.map(({ name, ours, lincheck }) => [name, lincheck[which] / ours[which]]),
        ),
      })),
      {
        what: "each order quiz, complete, in a new page",
        measured: `${figure(slowestQuiz)} ms at most`,
        must: "under a second",
        holds: slowestQuiz < 1000,
      },
    ],
    tables: [
      {
        title: "Finding a bug",
        method:
          `Milliseconds. Both search the same \`main\` ${SEARCHES} times; "warm" is the best after the first. ` +
          "Coroscope's include compiling, with the engine loaded. Lincheck's leave out kotlinc and the JVM's start-up, " +
          "and include instrumenting the classes and replaying the failure for its report.",
        header: ["bug", "Coroscope, first", "Coroscope, warm", "Lincheck, first", "Lincheck, warm"],
        rows: bugs.map(({ name, ours, lincheck }) => [name, ours.first, ours.warm, lincheck.first, lincheck.warm]),
      },
      {
        title: "Schedules a second",
        method:
          `Correct programs with too many schedules to finish. Coroscope searches for ${RATE.ms / 1000} s, and may use ` +
          `every core. Lincheck's is the better of two searches of ${figure(RATE.lincheckSchedules)} schedules.`,
        header: ["program", "Coroscope", "Lincheck"],
        rows: schedulesASecond,
      },
      {
        title: "The order quizzes",
        method: "Each is the first call in a new page, so it includes loading the engine.",
        header: ["quiz", "outcomes", "ms"],
        rows: quizzes.map(({ name, expected, ms }) => [name, expected, ms]),
      },
    ],
  };
}
