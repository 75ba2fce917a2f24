/** The memory of a suspended coroutine, and of a run that finishes millions of them. */

import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { openModule, runIn } from "../../harness/browser.ts";
import { HELLO } from "../../harness/snippets.ts";
import { timeRun } from "../module.ts";
import { compile, printedOnJvm } from "../peers/jvm.ts";
import { withSize } from "../programs.ts";
import { type Findings, figure } from "../report.ts";
import { inNewPage, inTurn, PATIENCE_MS, type Rig } from "../rig.ts";
import { sized } from "../variants.ts";

const SUSPENDED = 500_000;
const WAITS = ["awaitCancellation()", "delay(3_600_000)"];
/** How much more memory still counts as flat. */
const FLAT = 1.1;

/** Runs first in the engine's worker, which keeps its memory to itself but must read that memory's buffer. */
function exposeMemory() {
  const { prototype } = WebAssembly.Memory;
  const read = Object.getOwnPropertyDescriptor(prototype, "buffer")?.get as () => ArrayBuffer;
  Object.defineProperty(prototype, "buffer", {
    get() {
      Reflect.set(globalThis, "wasmMemory", this);
      return read.call(this);
    },
  });
}

/** A wasm memory never shrinks, so its size after a run is the most that the run needed. */
function weighing<T>(rig: Rig, run: (page: Page) => Promise<T>) {
  return inNewPage(rig, async (page) => {
    await page.route(/simulated\.worker/, async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `(${exposeMemory})();${await response.text()}` });
    });
    await runIn(await openModule(page, rig.site))(HELLO);
    const bytes = async () => (await page.workers()[0]?.evaluate<number>("wasmMemory.buffer.byteLength")) ?? NaN;
    const [before, result] = [await bytes(), await run(page)];
    return { before, result, after: await bytes() };
  });
}

/** The program prints how many it had suspended, and by how many bytes that grew the heap in use. */
function heapGrowth(stdout: string): number {
  const [count, bytes = NaN] = stdout.split(" ").map(Number);
  assert.equal(count, SUSPENDED, stdout);
  return bytes;
}

async function weighSuspended(rig: Rig, wait: string) {
  const source = withSize("suspended", SUSPENDED).replace("awaitCancellation()", wait);
  const jvm = heapGrowth(printedOnJvm(await compile(rig, { path: "Main.kt", source })));
  const { before, after, result } = await weighing(rig, (page) => runIn(page)(source, { timeLimitMs: PATIENCE_MS }));
  assert.equal(result.status, "finished", result.reason);
  const [ours, heap] = [after - before, heapGrowth(result.stdout)];
  return { wait, ours: ours / SUSPENDED, heap: heap / SUSPENDED, jvm: jvm / SUSPENDED };
}

async function weighChurn(rig: Rig, count: number) {
  const program = await sized(rig, "churn", count);
  const { after, result: ms } = await weighing(rig, (page) => timeRun(page, program, "simulated"));
  return { count, megabytes: after / 1e6, ms };
}

export async function memory(rig: Rig): Promise<Findings> {
  const suspended = await inTurn(WAITS, (wait) => weighSuspended(rig, wait));
  const [million, tenMillion] = [await weighChurn(rig, 1e6), await weighChurn(rig, 1e7)];
  return {
    targets: [
      {
        what: "memory of a suspended coroutine, heap against heap",
        measured: suspended
          .map(({ wait, heap, jvm }) => `${figure(heap)} B against ${figure(jvm)} B in \`${wait}\``)
          .join("; "),
        must: "the JVM's",
        holds: suspended.every(({ heap, jvm }) => heap <= jvm),
      },
      {
        what: "memory after ten million coroutines",
        measured: `${figure(tenMillion.megabytes)} MB, against ${figure(million.megabytes)} MB after one million`,
        must: `flat: at most ${FLAT}×`,
        holds: tenMillion.megabytes <= FLAT * million.megabytes,
      },
    ],
    tables: [
      {
        title: "A suspended coroutine",
        method:
          `Bytes each, of ${figure(SUSPENDED)}. The growth of the wasm memory is the peak of all that the run needed, ` +
          "garbage and spare room included. A heap in use is what `Runtime` reports after `System.gc()`.",
        header: ["suspended in", "Coroscope, wasm memory", "Coroscope, heap in use", "JVM, heap in use"],
        rows: suspended.map(({ wait, ours, heap, jvm }) => [`\`${wait}\``, ours, heap, jvm]),
      },
      {
        title: "Coroutines that come and go",
        method: "Children of one parent, a thousand at a time, simulated, each count in a new page.",
        header: ["coroutines", "wasm memory, MB", "ms"],
        rows: [million, tenMillion].map(({ count, megabytes, ms }) => [count, megabytes, ms]),
      },
    ],
  };
}
