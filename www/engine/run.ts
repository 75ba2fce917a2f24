/** Takes a run of either mode from its start to its result. */

import { instance as liveInstance, startLive } from "./live.ts";
import { demand, snippetFor } from "./options.ts";
import { inNode } from "./platform.ts";
import { type End, neverStarted, type Request, type Session, unlessAborted } from "./session.ts";
import { instance as simulatedInstance, startSimulated } from "./simulated.ts";
import { traceOf } from "./trace.ts";
import type { Mode, Pause, RunOptions, RunResult } from "./types.ts";
import { interruptWarmUp, warmUpWhenIdle } from "./warm-up.ts";

const DEFAULT_TIME_LIMIT_MS = 30_000;
const PRIMER = 'fun main() = runBlocking<Unit> { launch { yield(); println("") } }';

const prepared = new Set<Mode>();
/** The first real run takes over. */
const priming = new AbortController();

/** Why real threads cannot be used here, as a sentence; undefined if they can. */
export function whyNotLive(): string | undefined {
  if (inNode) return "Live runs need a browser page.";
  if (!globalThis.crossOriginIsolated) {
    return "This page is not cross-origin isolated, so the browser gives it no memory that threads can share.";
  }
  return undefined;
}

/**
 * Loads the engine for a mode, and has the browser compile the parts that every run needs, while the caller's page is
 * still being built. Whatever fails here fails the next real run too, which reports it. This settles once the workers
 * have started, which they cannot do while the page's thread is busy.
 */
export async function prepare(mode: Mode): Promise<void> {
  if (prepared.has(mode)) return;
  prepared.add(mode);
  execute(PRIMER, { mode, signal: priming.signal, onTracePart() {} }).catch(() => {});
  await Promise.allSettled([mode === "live" && !whyNotLive() ? liveInstance() : simulatedInstance().started()]);
}

/** Rejects only for bad options, a callback that throws, or a failure of Coroscope itself. */
export async function run(source: string, options: RunOptions = {}): Promise<RunResult> {
  priming.abort();
  interruptWarmUp();
  const result = await execute(source, options);
  if (!inNode && !options.signal?.aborted) warmUpWhenIdle(result.mode, execute);
  return result;
}

async function execute(source: string, options: RunOptions): Promise<RunResult> {
  const request = requestFor(source, options);
  const obstacle = options.mode === "live" ? whyNotLive() : undefined;
  const mode: Mode = options.mode === "live" && !obstacle ? "live" : "simulated";
  const start = mode === "live" ? startLive : startSimulated;
  const session = options.signal?.aborted ? neverStarted : await start(request, options.signal);
  const { parts, ...outcome } = await follow(session, options, mode === "simulated" ? options.pause : undefined);
  const trace = options.trace && { trace: await traceOf(parts) };
  return { mode, ...(obstacle && { whyNotLive: obstacle }), ...outcome, ...trace };
}

function requestFor(source: string, options: RunOptions): Request {
  const { mode = "simulated", seed = 0, schedule, timeLimitMs = DEFAULT_TIME_LIMIT_MS } = options;
  const snippet = snippetFor(source, options);
  demand(mode === "simulated" || mode === "live", 'mode must be "simulated" or "live"');
  demand(Number.isSafeInteger(seed) && seed >= 0, "seed must be a whole number, 0 or more");
  demand(schedule === undefined || typeof schedule === "string", "schedule must be a string");
  demand(schedule === undefined || mode === "simulated", "real threads cannot follow a schedule");
  demand(typeof timeLimitMs === "number" && timeLimitMs > 0, "timeLimitMs must be a number above 0");
  return { ...snippet, seed, schedule, trace: !!(options.trace || options.onTracePart) };
}

async function follow(session: Session, options: RunOptions, pause: Pause | undefined) {
  const { signal, timeLimitMs = DEFAULT_TIME_LIMIT_MS } = options;
  const allowance = () => ({ ms: pause?.afterMs ?? Infinity, events: pause?.afterEvents ?? Infinity });
  const printed = { stdout: "", stderr: "" };
  const parts: Uint8Array[] = [];
  let untilPause = allowance();
  let spentMs = 0;
  let end: End | undefined;
  try {
    while (!end) {
      const outOfTime = spentMs >= timeLimitMs;
      if (pause && (untilPause.ms <= 0 || untilPause.events <= 0) && !outOfTime && !signal?.aborted) {
        await unlessAborted(new Promise<void>((resume) => pause.onPause(resume)), signal);
        untilPause = allowance();
      }

      const began = performance.now();
      const progress = await session(outOfTime || !!signal?.aborted, untilPause.events);
      const tookMs = performance.now() - began;
      spentMs += tookMs;
      untilPause = { ms: untilPause.ms - tookMs, events: untilPause.events - progress.events };
      end = progress.end;
      if (end?.status === "stopped" && outOfTime) {
        end = { ...end, status: "limit", reason: `The run reached its time limit of ${timeLimitMs / 1000} s.` };
      }

      for (const { stream, text } of progress.output) {
        printed[stream] += text;
        options.onOutput?.(text, stream);
      }
      if (progress.forks.length > 0) options.onForks?.(progress.forks);
      if (progress.tracePart && options.trace) parts.push(progress.tracePart);
      if (progress.tracePart) options.onTracePart?.(progress.tracePart);
    }
    return { ...end, ...printed, parts };
  } finally {
    // Where a callback threw, the run must not outlive this call.
    while (!end) end = (await session(true, Infinity)).end;
  }
}
