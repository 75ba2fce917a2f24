/** Runs the `coroscope` command: $COROSCOPE, or else the release build. */

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { CASE_TIME_LIMIT_MS } from "./cases.ts";

export const COMMAND = resolve(process.env.COROSCOPE ?? join(import.meta.dirname, "../../target/release/coroscope"));

/** The folder that the command runs in. */
export const scratch = mkdtempSync(join(tmpdir(), "coroscope-test-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** Writes a file into `scratch`, and gives its name. */
export function file(name: string, content: string | Uint8Array): string {
  writeFileSync(join(scratch, name), content);
  return name;
}

export const coroscope = (...args: string[]) => execute(COMMAND, args);

/** The system ends it past either cap. Only Linux enforces the one on memory. */
export function coroscopeWithin(caps: { megabytes: number; cpuSeconds: number }, ...args: string[]) {
  const script = `ulimit -d ${caps.megabytes * 1024}; ulimit -t ${caps.cpuSeconds}; exec "$@"`;
  return execute("sh", ["-c", script, "sh", COMMAND, ...args]);
}

function execute(program: string, args: string[]): Promise<{ stdout: string; stderr: string; exit: number }> {
  return new Promise((done, failed) => {
    const options = { cwd: scratch, timeout: CASE_TIME_LIMIT_MS, maxBuffer: Infinity };
    execFile(program, args, options, (error, stdout, stderr) => {
      const exit = error ? error.code : 0;
      if (typeof exit === "number") done({ stdout, stderr, exit });
      else failed(error);
    });
  });
}
