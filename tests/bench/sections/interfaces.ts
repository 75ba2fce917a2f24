/** The same small and large inputs through the page, a widget, the module, Node and the command. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import type { Case } from "../../harness/cases.ts";
import { coroscope, file } from "../../harness/command.ts";
import { moduleUrl } from "../../harness/module.ts";
import { timeRun, withModule } from "../module.ts";
import { FINISHED, readLap, timeReaction, withPlayground } from "../page.ts";
import { assertPrinted, longProgram } from "../programs.ts";
import type { Findings } from "../report.ts";
import { inNewPage, inTurn, type Rig } from "../rig.ts";
import { recorded, sized } from "../variants.ts";
import { runWidget, showWidget } from "../widget.ts";

/** Gives the time of a run from nothing, and of a second one. */
type Interface = (rig: Rig, program: Case) => Promise<[number, number | undefined]>;

const IN_NODE = `
const { run } = await import(${JSON.stringify(moduleUrl)});
const source = require("node:fs").readFileSync(0, "utf8");
const timed = async () => ({ stdout: (await run(source)).stdout, at: performance.now() });
console.log(JSON.stringify([await timed(), await timed()]));`;

const INTERFACES: Record<string, Interface> = {
  page: (rig, program) =>
    withPlayground(rig, program.source, async (app) => {
      const { page } = app;
      const cold = await readLap(page);
      const rerun = () => page.keyboard.press("Control+Enter").then(() => app.runToEnd());
      const again = await timeReaction(page, rerun, FINISHED);
      await app.seek(await app.steps());
      assertPrinted(program, (await app.output()).join("\n"));
      return [cold, again];
    }),

  widget: (rig, program) =>
    inNewPage(rig, async (page) => {
      await showWidget(rig, page, program.source);
      const [cold, again] = [await runWidget(page), await runWidget(page, true)];
      for (const { stdout } of [cold, again]) assertPrinted(program, stdout);
      return [cold.sinceNavigation, again.ms];
    }),

  module: (rig, program) =>
    withModule(rig, async (page) => [
      await timeRun(page, program, "simulated"),
      await timeRun(page, program, "simulated"),
    ]),

  async Node(_, program) {
    const script = `(async () => {${IN_NODE}})()`;
    const printed = execFileSync(process.execPath, ["--eval", script], { input: program.source, encoding: "utf8" });
    const [cold, again] = JSON.parse(printed);
    for (const { stdout } of [cold, again]) assertPrinted(program, stdout);
    return [cold.at, again.at - cold.at];
  },

  async command(_, program) {
    const name = file(program.path, program.source);
    const began = performance.now();
    const { stdout, stderr, exit } = await coroscope("run", name);
    const ms = performance.now() - began;
    assert.equal(exit, 0, stderr);
    assertPrinted(program, stdout);
    return [ms, undefined];
  },
};

export async function interfaces(rig: Rig): Promise<Findings> {
  const inputs = {
    "5 orders": await sized(rig, "kitchen", 5),
    "10,000 orders": await sized(rig, "kitchen", 10_000),
    "2,000 lines": await recorded(rig, "long", longProgram(2000)),
  };
  const rows = await inTurn(Object.entries(INTERFACES), async ([name, time]) => {
    const times = await inTurn(Object.values(inputs), (program) => time(rig, program));
    return [name, ...times.flat()];
  });
  const method =
    "Milliseconds until a simulated run has ended, one sample each. A cold run includes loading the page or starting " +
    "the process, and the second follows it at once. The page and the widget also trace and draw. " +
    "The orders are `tests/bench/programs/kitchen.kt`.";
  const header = ["through", ...Object.keys(inputs).flatMap((input) => [`${input}, cold`, "again"])];
  return { targets: [], tables: [{ title: "Each interface", method, header, rows }] };
}
