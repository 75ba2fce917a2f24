/**
 * Stands in for wasm-bindgen-rayon's worker starter (see building/live-bindings.ts). It hands what `initThreadPool` prepared back
 * to live.ts, which starts the workers itself, so that it hears of a trap in one and can end them all.
 */

import type { wbg_rayon_PoolBuilder } from "./generated/live/coroscope.js";

export interface Pool {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  builder: wbg_rayon_PoolBuilder;
}

export async function startWorkers(module: Pool["module"], memory: Pool["memory"], builder: Pool["builder"]) {
  return { module, memory, builder } satisfies Pool;
}
