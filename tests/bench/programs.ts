/** The Kotlin that is measured, and what it must print. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { assertAsRecorded, type Case, readCase } from "../harness/cases.ts";
import { observe } from "../harness/recording.ts";
import type { Rig } from "./rig.ts";

export const inBench = (path: string) => join(import.meta.dirname, path);

export const textOf = (path: string) => readFileSync(inBench(path), "utf8");

export const nameOf = ({ path }: Pick<Case, "path">) => basename(path, ".kt");

export const usesCoroutines = ({ source }: Case) => source.includes("kotlinx.coroutines");

/** Those from the command line, or else those in a folder of tests/bench. */
export function workloadsOf({ chosen }: Rig, folder = "."): Case[] {
  const files = readdirSync(inBench(folder)).filter((file) => file.endsWith(".kt"));
  return chosen ?? files.sort().map((file) => readCase(inBench(join(folder, file))));
}

export function assertPrinted(program: Case, stdout: string): void {
  assertAsRecorded(program, "simulated", observe(stdout, "", 0));
}

/** Changes the value of a `const val`. */
export function withConstant(source: string, name: string, change: (value: number) => number): string {
  const declaration = new RegExp(`(?<=^const val ${name} = )[\\d_]+`, "m");
  assert.match(source, declaration, `the program has no const val ${name}`);
  return source.replace(declaration, (value) => String(change(Number(value.replaceAll("_", "")))));
}

/** One of tests/bench/programs, with its `SIZE` set. */
export const withSize = (name: string, size: number) => withConstant(textOf(`programs/${name}.kt`), "SIZE", () => size);

/** A program of about that many lines, all of which run. Its last line is the brace that closes `main`. */
export function longProgram(lines: number): string {
  const [imports, feature] = textOf("programs/feature.kt").split(/(?<=\n\n)(?=data class)/) as [string, string];
  const copies = Array.from({ length: Math.round(lines / feature.split("\n").length) }, (_, copy) => copy);
  const features = copies.map((copy) => feature.replace(/\b(Item|Shelf|restock)\b/g, `$1N${copy}`));
  const calls = copies.map((copy) => `    total += restockN${copy}(${(copy % 5) + 1})\n`);
  return `${imports}${features.join("")}fun main() = runBlocking {\n    var total = 0\n${calls.join("")}    println(total)\n}`;
}
