import type { Progress } from "./generated/plain/coroscope.js";

export type { End, Progress, Request } from "./generated/plain/coroscope.js";

/** A started run, of either mode. */
export interface Session {
  /** Lets it run for some milliseconds. Not to be called after an `end`, which frees the run. */
  next(): Promise<Progress>;
  /** Makes it end soon; `next` must still be called until it does. */
  stop(): void;
}

/** Gives undefined as soon as the signal aborts. */
export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const abort = () => resolve(undefined);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
