/** Turns seeds into Kotlin files, and their output back into a result for each seed. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { coroscope, file } from "../harness/command.ts";
import { observe } from "../harness/recording.ts";
import { newChannel } from "./channels.ts";
import { newSharedFlow } from "./flows.ts";
import { block, statement } from "./statements.ts";
import { braces, Dice, declare, type Place, pause, TOPICS } from "./writer.ts";

const PRELUDE = readFileSync(join(import.meta.dirname, "prelude.kt"), "utf8");

/** The seeds whose results the tests hold against a recording. */
export const SLICE = Array.from({ length: 100 }, (_, seed) => seed);
export const SLICE_RECORDING = join(import.meta.dirname, "slice.json");

/** What each seed's program printed. */
export type Results = Record<string, string>;

function program(seed: number): string {
  const dice = new Dice(seed);
  const topics = new Set(TOPICS.filter(() => dice.below(5) < 2));
  const virtual = topics.has("time") || dice.below(2) === 0;
  const place: Place = { dice, topics, depth: 0, virtual, timed: virtual, scoped: true, variables: [] };
  const lines = [];
  if (topics.has("channel")) lines.push(newChannel(place));
  if (topics.has("select")) lines.push(newChannel(place));
  if (topics.has("sync"))
    lines.push(declare(place, "Mutex()", "mutex"), declare(place, `Semaphore(${dice.pick(1, 2)})`, "semaphore"));
  if (topics.has("hot")) lines.push(newSharedFlow(place), declare(place, "MutableStateFlow(1)", "state", "hot"));
  if (topics.has("callback")) lines.push(declare(place, "ArrayDeque<CancellableContinuation<Int>>()", "continuation"));
  for (let count = 4 + dice.below(5); count > 0; count--) {
    // Often in a coroutine of its own, so that a statement that blocks or fails leaves the rest to run.
    lines.push(dice.below(2) ? statement(place) : declare(place, `launch ${block(place)}`, "job"));
    if (dice.below(3) === 0) lines.push(pause(place));
  }
  const body = braces(dice.below(4) === 0 ? lines : [`supervisorScope ${braces(lines)}`]);
  return `fun program${seed}() = ${virtual ? "inVirtualTime" : "onEventLoop"} ${body}\n`;
}

/** One file that runs the program of each seed in turn, since starting kotlinc and a JVM is what costs. */
export function programs(seeds: number[]): string {
  const main = `fun main() ${braces(seeds.map((seed) => `begin(${seed}); program${seed}()`))}\n`;
  return [PRELUDE, ...seeds.map(program), main].join("\n");
}

export function resultsOf(stdout: string[]): Results {
  const [, ...sections] = stdout.join("\n").split(/^== /m);
  return Object.fromEntries(
    sections.map((section) => {
      // Debug mode numbers coroutines through the whole file.
      const first = Number(section.match(/#(\d+)/)?.[1]);
      const [seed, ...lines] = section
        .trim()
        .replace(/#(\d+)/g, (_, id) => `#${id - first}`)
        .split("\n");
      return [seed, lines.join("\n")];
    }),
  );
}

/** Throws unless the file runs to its end. */
export async function ourResults(seeds: number[], debug: boolean): Promise<Results> {
  const { stdout, stderr, exit } = await coroscope(
    "run",
    file("Main.kt", programs(seeds)),
    ...(debug ? ["--debug"] : []),
  );
  if (exit !== 0) throw new Error(`exit ${exit}\n${stderr}`);
  return resultsOf(observe(stdout, stderr, exit).stdout);
}
