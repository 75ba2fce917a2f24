/** One of rayon's threads. Once started it never returns to its event loop. */

import { abandonLocks, initSync, wbg_rayon_start_worker } from "./generated/live/coroscope.js";
import { parentPort } from "./platform.ts";

/** As much as build.sh gives the first thread: the checker runs here, and recurses. */
const STACK_BYTES = 4 << 20;

export interface PoolThread {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  receiver: number;
}

const parent = parentPort();
parent.on((message) => {
  const { module, memory, receiver } = message as PoolThread;
  initSync({ module, memory, thread_stack_size: STACK_BYTES });
  parent.post("ready");
  try {
    wbg_rayon_start_worker(receiver);
  } finally {
    abandonLocks();
  }
});
