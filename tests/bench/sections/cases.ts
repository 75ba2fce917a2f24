/** From a small program's source to its output and trace. */

import { type Case, caseNamed } from "../../harness/cases.ts";
import { timeRun, withEngine } from "../module.ts";
import { compile, timeToOutput } from "../peers/jvm.ts";
import { textOf } from "../programs.ts";
import { type Findings, figure, orWrong, times } from "../report.ts";
import { inTurn, median, type Rig, repeated } from "../rig.ts";

const JVM_TAKES_ONE_IN = 10;
const COMPILER_PASSES = 4;

/** None unless it always prints the same, and ends well. */
function linesPrinted({ recording }: Case): number {
  const [outcome, other] = "outcomes" in recording ? recording.outcomes : [];
  return outcome?.exit === 0 && !outcome.uncaught.length && !other ? outcome.stdout.length : 0;
}

export async function cases(rig: Rig): Promise<Findings> {
  const all = textOf("cases.txt").trim().split("\n").map(caseNamed);
  const timeAll = (tracing: "kept" | "streamed") =>
    withEngine(rig, "simulated", (page) =>
      inTurn(all, (program) => orWrong(program.path, timeRun(page, program, "simulated", tracing))),
    );
  const [kept, streamed] = [await timeAll("kept"), await timeAll("streamed")];

  const sample = all.filter(linesPrinted).filter((_, index) => index % JVM_TAKES_ONE_IN === 0);
  const passes = await repeated({ samples: COMPILER_PASSES }, () => inTurn(sample, (program) => compile(rig, program)));
  const jvm = await inTurn([...sample.entries()], async ([index, program]) => {
    const compiled = passes.flatMap((pass) => pass[index] ?? []).reduce((a, b) => (a.ms < b.ms ? a : b));
    const { first, last } = await timeToOutput(compiled, program, linesPrinted(program));
    return { kotlinc: compiled.ms, first: compiled.ms + first, last: compiled.ms + last };
  });

  const [ours, theirs] = [kept.some(Number.isNaN) ? NaN : median(kept), median(jvm.map(({ last }) => last))];
  const row = (what: string, ms: number[]) => [what, ms.length, median(ms), Math.max(...ms)];
  const jvmRow = (what: string, key: keyof (typeof jvm)[number]) =>
    row(
      what,
      jvm.map((each) => each[key]),
    );
  return {
    targets: [
      {
        what: "source → output and trace, median case",
        measured: `${times(theirs / ours)}: ${figure(ours)} ms against ${figure(theirs)} ms`,
        must: "30× a warm kotlinc plus a new JVM",
        holds: theirs / ours >= 30,
      },
    ],
    tables: [
      {
        title: "Source to output",
        method:
          "Each case of `tests/bench/cases.txt` runs once, simulated, in a page whose engine is loaded. The JVM gets " +
          `every ${JVM_TAKES_ONE_IN}th of those with one output, and kotlinc's best of ${COMPILER_PASSES}. ` +
          "It really waits for each `delay`, which a simulated run does not.",
        header: ["what", "cases", "median, ms", "slowest, ms"],
        rows: [
          row("Coroscope, `trace: true`", kept),
          row("Coroscope, streamed trace", streamed),
          row(
            "Coroscope, `trace: true`, on the JVM's cases",
            kept.filter((_, index) => sample.includes(all[index] as Case)),
          ),
          jvmRow("a warm kotlinc", "kotlinc"),
          jvmRow("that, and a new JVM until its first line", "first"),
          jvmRow("that, and a new JVM until its last line", "last"),
        ],
      },
    ],
  };
}
