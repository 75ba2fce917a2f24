import type { End, Progress } from "./generated/plain/coroscope.js";

export type { End, Progress, Request } from "./generated/plain/coroscope.js";

/**
 * A started run, of either mode. Each call lets it go on for some milliseconds, until one gives an `end` and frees it.
 * A simulated run cuts the slice short at about `mostEvents`.
 */
export type Session = (stop: boolean, mostEvents: number) => Promise<Progress>;

export const endOf = (status: End["status"], reason: string): Progress => ({
  output: [],
  forks: [],
  events: 0,
  end: { status, reason, diagnostics: [] },
});

export const neverStarted: Session = async () => endOf("stopped", "The run was stopped before it began.");

/** Gives undefined as soon as the signal aborts. */
export function unlessAborted<T>(promise: Promise<T>, signal: AbortSignal | undefined): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const abort = () => resolve(undefined);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
