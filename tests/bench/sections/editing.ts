/** From a keystroke to diagnostics, to a new run, and to completions. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import type { PlaygroundPage } from "../../harness/playground.ts";
import { withEngine } from "../module.ts";
import { FINISHED, timeReaction, withPlayground } from "../page.ts";
import { longProgram } from "../programs.ts";
import { type Findings, figure } from "../report.ts";
import { inTurn, median, medianOf, type Rig } from "../rig.ts";

const FRAME_MS = 16;
/** Only the whole of it compiles. */
const TYPED = "require(listOf(total, 1).sum() > total)";
const ROUNDS = 15;
/** Ten keys a second. */
const TYPIST = { delay: 100 };
const ERROR = ".editor .cm-lintRange-error, .editor .cm-lintPoint-error";

function timedCheck(page: Page, text: string) {
  return page.evaluate(async (text) => {
    const began = performance.now();
    return { diagnostics: await coroscope.check(text), ms: performance.now() - began };
  }, text);
}

/** Checks the text after each keystroke of a new last line in `main`. */
async function typeThroughModule(page: Page, source: string): Promise<number[]> {
  const lines = source.split("\n").length;
  const prefixes = [...TYPED].map((_, index) => TYPED.slice(0, index + 1));
  return inTurn(prefixes, async (typed) => {
    const { ms, diagnostics } = await timedCheck(page, `${source.slice(0, -1)}    ${typed}\n}`);
    const errors = diagnostics.filter(({ severity }) => severity === "error");
    const isRight = typed === TYPED ? errors.length === 0 : errors.some(({ line }) => line >= lines);
    assert.ok(isRight, `after typing ${typed}: ${JSON.stringify(errors)}`);
    return ms;
  });
}

/** An edit outside every function's body has the whole text checked again. */
function editAtTheTop(page: Page, source: string): Promise<number[]> {
  const texts = Array.from({ length: ROUNDS }, (_, round) => "\n".repeat(round + 1) + source);
  return inTurn(texts, async (text) => {
    const { ms, diagnostics } = await timedCheck(page, text);
    assert.deepEqual(diagnostics, []);
    return ms;
  });
}

async function typeInEditor(rig: Rig, { page }: PlaygroundPage) {
  const { keyboard } = page;
  await page.locator(".editor .cm-content").focus();
  await keyboard.press("Control+End");
  await keyboard.press("ArrowLeft");
  const [underlines, runs]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    underlines.push(await timeReaction(page, () => keyboard.press("%", TYPIST), ERROR));
    await keyboard.press("Backspace", TYPIST);
    await page.locator(ERROR).first().waitFor({ state: "detached" });
    runs.push(await timeReaction(page, () => keyboard.press("Space", TYPIST), FINISHED));
  }
  await keyboard.insertText("listOf(total)");
  const completion = await medianOf(rig, async () => {
    const ms = await timeReaction(page, () => keyboard.press("."), ".cm-tooltip-autocomplete li");
    await keyboard.press("Escape");
    await keyboard.press("Backspace");
    return ms;
  });
  return {
    underline: median(underlines),
    slowestUnderline: Math.max(...underlines),
    picture: median(runs),
    completion,
  };
}

async function measure(rig: Rig, lines: number) {
  const source = longProgram(lines);
  const { checks, whole } = await withEngine(rig, "simulated", async (page) => {
    await timedCheck(page, source);
    return { checks: await typeThroughModule(page, source), whole: median(await editAtTheTop(page, source)) };
  });
  const editor = await withPlayground(rig, source, (app) => typeInEditor(rig, app));
  const slowest = Math.max(...checks);
  return { lines: source.split("\n").length, check: median(checks), slowest, whole, ...editor };
}

export async function editing(rig: Rig): Promise<Findings> {
  const [short, long] = [await measure(rig, 200), await measure(rig, 2000)];
  return {
    targets: [
      {
        what: "keystroke → diagnostics, 200 lines",
        measured:
          `the editor underlines after ${figure(short.underline)} ms (${figure(long.underline)} ms at 2,000 lines); ` +
          `${figure(short.check)} ms through \`check\``,
        must: `one frame (${FRAME_MS} ms)`,
        holds: Math.max(short.underline, short.check) <= FRAME_MS,
      },
    ],
    tables: [
      {
        title: "Editing",
        method:
          `\`check\` gets the whole text after each of ${TYPED.length} keystrokes in \`main\`. The editor's times are from the key ` +
          "to the laid-out page, and include any wait for a pause in typing. An error on the line of a half-typed word " +
          "waits 300 ms for such a pause; the one timed here is a stray operator. All are in milliseconds.",
        header: [
          "lines",
          "`check`, median",
          "`check`, slowest",
          "`check`, an edit outside any body",
          "editor: underline, median",
          "slowest",
          "editor: the new run, finished",
          "editor: completions after a dot",
        ],
        rows: [short, long].map((each) => [
          each.lines,
          each.check,
          each.slowest,
          each.whole,
          each.underline,
          each.slowestUnderline,
          each.picture,
          each.completion,
        ]),
      },
    ],
  };
}
