/** The page's side of the worker that checks snippets and runs simulated ones. */

import { type BirpcReturn, createBirpc } from "birpc";
import { EngineFault } from "./fault.ts";
import { compiledPlainModule } from "./plain.ts";
import { type Child, startWorker } from "./platform.ts";
import { neverStarted, type Request, type Session, unlessAborted } from "./session.ts";
import type { Service } from "./simulated.worker.ts";
import workerUrl from "./simulated.worker.ts?worker&url";
import type { Analysis, Diagnostic } from "./types.ts";
import { watch } from "./watchdog.ts";

let current: Instance | undefined;

/** One worker with its wasm instance. Any failure discards both, and the next call gets new ones. */
export class Instance {
  readonly #worker: Child = startWorker(workerUrl, (error) => this.#discard(error));
  readonly #service: BirpcReturn<Service> = createBirpc<Service>({}, { ...this.#worker, timeout: -1 });
  /** Calls need not wait for the answer: the worker takes its messages in order. */
  readonly #loaded = compiledPlainModule().then((module) => {
    const answered = this.#service.load(module).catch((error) => this.#discard(error));
    this.#isLoaded = true;
    return { answered };
  });
  #isLoaded = false;
  #calls = 0;
  #stopWatching: (() => void) | undefined;
  #failure: Error | undefined;

  async call<T>(request: (service: BirpcReturn<Service>) => Promise<T>): Promise<T> {
    this.#calls++;
    this.#worker.setBusy(true);
    try {
      if (!this.#isLoaded) await this.#loaded.catch((error) => this.#discard(error));
      if (this.#failure) throw this.#failure;
      this.#watch();
      return await request(this.#service);
    } catch (error) {
      throw this.#discard(new EngineFault((error as Error).message));
    } finally {
      this.#worker.setBusy(--this.#calls > 0);
      this.#stopWatching?.();
      this.#stopWatching = undefined;
      if (this.#calls > 0) this.#watch();
    }
  }

  /** Until this settles, the worker needs the page's thread to get on. */
  async started(): Promise<unknown> {
    return (await this.#loaded).answered;
  }

  #watch(): void {
    this.#stopWatching ??= watch((fault) => this.#discard(fault));
  }

  close(): void {
    this.#discard(new Error("The worker is no longer needed."));
  }

  /** Gives the first failure, which explains any later one. */
  #discard(failure: Error): Error {
    if (current === this) current = undefined;
    this.#failure ??= failure;
    this.#worker.terminate();
    this.#service.$close(this.#failure);
    return this.#failure;
  }
}

/** The one that checks and runs share. */
export function instance(): Instance {
  current ??= new Instance();
  return current;
}

export async function analyze(source: string): Promise<Analysis> {
  if (typeof source !== "string") throw new TypeError("source must be a string");
  return instance().call((service) => service.analyze(source));
}

export async function check(source: string): Promise<Diagnostic[]> {
  return (await analyze(source)).diagnostics;
}

/** Stop does not wait for the compiler. */
export async function startSimulated(request: Request, signal: AbortSignal | undefined): Promise<Session> {
  const compiling = compile(request);
  const session = await unlessAborted(compiling, signal);
  if (session) return session;
  // Nobody waits for this run, and a failure has already discarded its instance.
  compiling.then((abandoned) => abandoned(true, Infinity)).catch(() => {});
  return neverStarted;
}

async function compile(request: Request): Promise<Session> {
  const host = instance();
  const { schedule } = request;
  const fault = schedule !== undefined && (await host.call((service) => service.scheduleFault(schedule)));
  if (fault) throw new TypeError(`schedule: ${fault}`);
  const id = await host.call((service) => service.start(request));
  return (stop, mostEvents) => host.call((service) => service.next(id, stop, mostEvents));
}
