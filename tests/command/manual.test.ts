/** The manual's examples, run as they are written. The browser's tests run those of widgets and talks. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";
import { coroscope, file, scratch } from "../harness/command.ts";
import { exampleIn, inRepository } from "../harness/repository.ts";

it("the module's example prints what its comments say", () => {
  const example = exampleIn("api.md", "js");
  const promised = [...example.matchAll(/^console\.log.* \/\/ (.*)$/gm)].map(([, line]) => line);
  symlinkSync(inRepository("dist"), join(scratch, "dist"));
  const printed = execFileSync(process.execPath, [file("example.mjs", example)], { cwd: scratch, encoding: "utf8" });
  assert.deepEqual(printed.trimEnd().split("\n"), promised);
});

it("the commands of the page on exploring print what it shows", async () => {
  file("Counter.kt", exampleIn("explore.md", "kotlin"));
  const [, ...commands] = exampleIn("explore.md", "console").split(/^\$ coroscope /m);
  assert.equal(commands.length, 2);
  for (const command of commands) {
    const [line = "", ...shown] = command.split("\n");
    assert.deepEqual(await coroscope(...line.split(" ")), { stdout: shown.join("\n"), stderr: "", exit: 0 });
  }
});
