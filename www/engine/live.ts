/** Live runs: `main` on this thread, and all other threads on workers that share its wasm memory. */

import { EngineFault } from "./fault.ts";
import wasmUrl from "./generated/live/coroscope_bg.wasm?url";
import { type Child, compileWasm, coreCount, startWorker } from "./platform.ts";
import type { Pool } from "./pool.ts";
import type { PoolThread } from "./pool.worker.ts";
import workerUrl from "./pool.worker.ts?worker&url";
import { endOf, neverStarted, type Request, type Session, unlessAborted } from "./session.ts";
import { watch } from "./watchdog.ts";

type Bindings = typeof import("./generated/live/coroscope.js");

/** About a frame. */
const REPORT_EVERY_MS = 16;
const [FEWEST_WORKERS, MOST_WORKERS] = [2, 16];

let current: Promise<Instance> | undefined;
/** Settles when the last run in line has ended. */
let line: Promise<unknown> = Promise.resolve();

/** The shared memory with its workers. A trap on any thread may leave a lock held, so it discards them all. */
class Instance {
  /** Handles whose finalizers must not run: workers read a pool's builder, and a failed run may hold a lock for good. */
  readonly unfinalized = new Set<object>();
  #bindings!: Bindings;
  readonly #workers: Child[] = [];
  #hasPool = false;
  #fault: Error | undefined;

  /** The workers start while the module is on its way. */
  async load(): Promise<this> {
    const failed = new Promise<never>((_, reject) => {
      const start = () => startWorker(workerUrl, (error) => reject(this.#hasPool ? this.#discard(error) : error));
      this.#workers.push(
        ...Array.from({ length: Math.min(Math.max(coreCount(), FEWEST_WORKERS), MOST_WORKERS) }, start),
      );
    });
    try {
      await Promise.race([this.#startPool(), failed]);
      return this;
    } catch (error) {
      this.#end(error as Error);
      throw error;
    }
  }

  async #startPool(): Promise<void> {
    const [glue, compiled] = await Promise.all([import("virtual:live-bindings"), compileWasm(wasmUrl)]);
    this.#bindings = glue.default();
    await this.#bindings.default({ module_or_path: compiled });
    this.#bindings.keepPanics();
    const { module, memory, builder }: Pool = await this.#bindings.initThreadPool(this.#workers.length);
    this.unfinalized.add(builder);
    const startThread = (worker: Child) =>
      new Promise((ready) => {
        worker.on(ready);
        worker.post({ module, memory, receiver: builder.receiver() } satisfies PoolThread);
      });
    await Promise.all(this.#workers.map(startThread));
    builder.build();
    this.#hasPool = true;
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
    const isExplained = this.#fault || trap instanceof EngineFault;
    return this.#end(isExplained ? trap : new EngineFault(this.#bindings.firstPanic() ?? trap.message));
  }

  /** Gives the first failure, which explains any later one. */
  #end(failure: Error): Error {
    if (!this.#fault) current = undefined;
    this.#fault ??= failure;
    for (const worker of this.#workers) worker.terminate();
    return this.#fault;
  }
}

export function instance(): Promise<Instance> {
  current ??= new Instance().load();
  return current;
}

/** Live runs take turns, because there is one Main and one pool. */
export async function startLive(request: Request, signal: AbortSignal | undefined): Promise<Session> {
  const turn = line.then(instance);
  let leave = () => {};
  line = Promise.allSettled([turn, new Promise<void>((resolve) => (leave = resolve))]).then(() => {});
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
      host.unfinalized.add(run);
      close();
      if (host.isOutOfMemory) return endOf("limit", "The run reached its limit of 1 GB of memory, with its garbage.");
      throw fault;
    }
  };
}
