/** Live runs: `main` on this thread, and all other threads on workers that share its wasm memory. */

import { EngineFault } from "./fault.ts";
import wasmUrl from "./generated/live/coroscope_bg.wasm?url";
import { type Child, compileWasm, startWorker } from "./platform.ts";
import type { Pool } from "./pool.ts";
import type { PoolThread } from "./pool.worker.ts";
import workerUrl from "./pool.worker.ts?worker&url";
import { endOf, neverStarted, type Request, type Session, unlessAborted } from "./session.ts";
import { watch } from "./watchdog.ts";

type Bindings = typeof import("./live-bindings.ts");

/** About a frame. */
const REPORT_EVERY_MS = 16;
const WORKERS = Math.min(Math.max(navigator.hardwareConcurrency, 2), 16);

let current: Promise<Instance> | undefined;
let loads = 0;
/** Handles whose finalizers must not run: workers read a pool's builder, and a failed run may hold a lock for good. */
const unfinalized = new Set<object>();
/** Settles when the last run in line has ended. */
let line: Promise<unknown> = Promise.resolve();

/** The shared memory with its workers. A trap on any thread may leave a lock held, so it discards them all. */
class Instance {
  readonly #bindings: Bindings;
  readonly #workers: Child[] = [];
  #fault: Error | undefined;

  constructor(bindings: Bindings) {
    this.#bindings = bindings;
  }

  async startPool(): Promise<void> {
    const { module, memory, builder }: Pool = await this.#bindings.initThreadPool(WORKERS);
    unfinalized.add(builder);
    const startThread = () =>
      new Promise((ready, failed) => {
        const worker = startWorker(workerUrl, (error) => failed(this.#discard(error)));
        this.#workers.push(worker);
        worker.on(ready);
        worker.post({ module, memory, receiver: builder.receiver() } satisfies PoolThread);
      });
    await Promise.all(Array.from({ length: WORKERS }, startThread));
    builder.build();
  }

  call<T>(use: (bindings: Bindings) => T): T {
    if (this.#fault) throw this.#fault;
    try {
      return use(this.#bindings);
    } catch (trap) {
      throw this.#discard(trap as Error);
    }
  }

  watch(): () => void {
    return watch((fault) => this.#discard(fault));
  }

  get isOutOfMemory(): boolean {
    return this.#bindings.isOutOfMemory();
  }

  #discard(trap: Error): Error {
    if (!this.#fault) current = undefined;
    this.#fault ??= trap instanceof EngineFault ? trap : new EngineFault(this.#bindings.firstPanic() ?? trap.message);
    for (const worker of this.#workers) worker.terminate();
    return this.#fault;
  }
}

async function load(): Promise<Instance> {
  const [first, module] = await Promise.all([import("./live-bindings.ts"), compileWasm(wasmUrl)]);
  const bindings: Bindings = loads++ ? await import(/* @vite-ignore */ `${first.url}?${loads}`) : first;
  await bindings.init({ module_or_path: module });
  bindings.keepPanics();
  const instance = new Instance(bindings);
  await instance.startPool();
  return instance;
}

function instance(): Promise<Instance> {
  current ??= load().catch((error) => {
    current = undefined;
    throw error;
  });
  return current;
}

/** Live runs take turns, because there is one Main and one pool. */
export async function startLive(request: Request, signal: AbortSignal | undefined): Promise<Session> {
  const turn = line.then(instance);
  let leave = () => {};
  line = Promise.allSettled([turn, new Promise<void>((resolve) => (leave = resolve))]);
  try {
    const host = await unlessAborted(turn, signal);
    if (host) return session(host, request, leave);
  } catch (error) {
    leave();
    throw error;
  }
  leave();
  return neverStarted;
}

function session(host: Instance, request: Request, leave: () => void): Session {
  const run = host.call(({ LiveRun }) => new LiveRun(request));
  const hasCompiled = host.watch();
  let hasStopped: (() => void) | undefined;
  const close = () => {
    hasCompiled();
    hasStopped?.();
    leave();
  };
  const advance: Session = async (stop, mostEvents) => {
    if (!host.call(() => run.isCompiling())) hasCompiled();
    else if (stop) return neverStarted(stop, mostEvents);
    if (stop) hasStopped ??= host.watch();
    const reportAt = performance.now() + REPORT_EVERY_MS;
    do await host.call(() => run.turn(stop, reportAt - performance.now()));
    while (!host.call(() => run.hasEnded()) && performance.now() < reportAt);
    return host.call(() => run.progress());
  };
  return async (stop, mostEvents) => {
    try {
      const progress = await advance(stop, mostEvents);
      if (progress.end) {
        host.call(() => run.free());
        close();
      }
      return progress;
    } catch (fault) {
      unfinalized.add(run);
      close();
      if (host.isOutOfMemory) return endOf("limit", "The run reached its limit of 1 GB of memory, with its garbage.");
      throw fault;
    }
  };
}
