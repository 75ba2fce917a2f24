/** Real Kotlin on the JVM. */

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { basename } from "node:path";
import type { Case } from "../../harness/cases.ts";
import { type Compiled, entryClass, launchArguments } from "../../oracle/oracle.ts";
import { assertPrinted } from "../programs.ts";
import { median, PATIENCE_MS, type Rig, repeated } from "../rig.ts";

const WARM_CALLS = 10;

export async function compile(rig: Rig, { path, source }: Pick<Case, "path" | "source">, moreJars?: string[]) {
  const oracle = await rig.oracle();
  const file = oracle.file(basename(path), source);
  const began = performance.now();
  const compiled = await oracle.compile(file, moreJars);
  assert.deepEqual(compiled.errors, [], `${path} does not compile`);
  return { ...compiled, ms: performance.now() - began };
}

export function printedOnJvm(compiled: Compiled): string {
  return execFileSync("java", launchArguments(compiled, false), { encoding: "utf8", timeout: PATIENCE_MS });
}

/** Calls `main` that many times in a new JVM. Its start-up is in none of the times. */
export function callMain({ out, classpath }: Compiled, calls: number, mainClass = entryClass(out)) {
  const args = ["-Dfile.encoding=UTF-8", "-cp", classpath, "Tool", "time", mainClass, String(calls)];
  const options = { encoding: "utf8", timeout: PATIENCE_MS, maxBuffer: Infinity } as const;
  const { stdout, stderr, status } = spawnSync("java", args, options);
  assert.equal(status, 0, stderr);
  return { stdout, times: JSON.parse(stderr.slice(stderr.lastIndexOf("["))) as [number, ...number[]] };
}

/** The median of first calls in new JVMs, and the best of ten calls in one more. */
export async function timeOnJvm(rig: Rig, workload: Case, { withWarm }: { withWarm: boolean }) {
  const compiled = await compile(rig, workload);
  const firsts = await repeated(rig, async () => {
    const { stdout, times } = callMain(compiled, 1);
    assertPrinted(workload, stdout);
    return times[0];
  });
  return { first: median(firsts), warm: withWarm ? Math.min(...callMain(compiled, WARM_CALLS).times) : undefined };
}

/** From starting `java` until the program's first line, and until its last. What it does after that is not waited for. */
export async function timeToOutput(compiled: Compiled, program: Case, lines: number) {
  const began = performance.now();
  const args = launchArguments(compiled, program.debug);
  const java = spawn("java", args, { stdio: ["ignore", "pipe", "ignore"], timeout: PATIENCE_MS });
  const closed = once(java, "close");
  const arrivals: number[] = [];
  let stdout = "";
  for await (const text of java.stdout.setEncoding("utf8")) {
    arrivals.push(performance.now() - began);
    stdout += text;
    if (stdout.split("\n").length > lines) break;
  }
  java.kill("SIGKILL");
  await closed;
  assertPrinted(program, stdout);
  return { first: Math.min(...arrivals), last: Math.max(...arrivals) };
}
