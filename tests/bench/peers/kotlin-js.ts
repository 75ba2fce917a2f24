/** The same program, compiled by Kotlin/JS as for production, in the same Chromium. */

import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Case } from "../../harness/cases.ts";
import { cached, peerFiles } from "../cache.ts";
import { assertPrinted, inBench, textOf } from "../programs.ts";
import { inNewPage, medianOf, type Rig } from "../rig.ts";

const SHIM = "peers/kotlin-js-shim.kt";
const PRODUCTION = ["-Xir-dce", "-Xir-minimized-member-names", "-target", "es2015", "-module-kind", "plain"];

/** Empty for a program that needs more of the JVM than the shim has. */
function compile(rig: Rig, { source }: Case): Promise<string> {
  return cached([...PRODUCTION, textOf(SHIM), source], async () => {
    const oracle = await rig.oracle();
    const file = oracle.file("Main.kt", source);
    const folder = dirname(file);
    const libraries = ["-libraries", peerFiles(".klib").join(delimiter), "-ir-output-name", "main"];
    const step = (out: string, ...args: string[]) =>
      oracle.kotlinc("js", [...libraries, "-ir-output-dir", out, ...args]);
    const errors = await step(folder, "-Xir-produce-klib-file", file, inBench(SHIM));
    if (errors.length) return "";
    await step(join(folder, "js"), "-Xir-produce-js", `-Xinclude=${join(folder, "main.klib")}`, ...PRODUCTION);
    return readFileSync(join(folder, "js/main.js"), "utf8");
  });
}

/** Runs in the page. */
async function timedScript(script: string) {
  let stdout = "";
  console.log = (line) => {
    stdout += `${line}\n`;
  };
  const began = performance.now();
  new Function(script)();
  await Reflect.get(globalThis, "blocking");
  return { stdout, ms: performance.now() - began };
}

/** Its first run in a new page, without kotlinc's time. */
export async function timeInKotlinJs(rig: Rig, workload: Case): Promise<number | undefined> {
  const script = await compile(rig, workload);
  if (!script) return undefined;
  return medianOf(rig, () =>
    inNewPage(rig, async (page) => {
      await page.goto(`${rig.site.origin}/blank`);
      const { stdout, ms } = await page.evaluate(timedScript, script);
      assertPrinted(workload, stdout);
      return ms;
    }),
  );
}
