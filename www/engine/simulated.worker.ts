/** Checks snippets, runs simulated ones and searches their schedules, a slice at a time, away from the page's thread. */

import { createBirpc } from "birpc";
import {
  analyze,
  complete,
  firstPanic,
  hover,
  initSync,
  keepPanics,
  learn,
  type Samples,
  type SearchProgress,
  type SearchRequest,
  SearchRun,
  SimulatedRun,
  scheduleFault,
} from "./generated/plain/coroscope.js";
import { parentPort } from "./platform.ts";
import type { Progress, Request } from "./session.ts";
import type { Analysis, Completions, Hover } from "./types.ts";

const runs = new Map<number, SimulatedRun>();
const searches = new Map<number, SearchRun>();
let started = 0;

/** After this long with no call, the engine takes in what it has had to work out of the library. */
const IDLE_MS = 30;
let idle: ReturnType<typeof setTimeout> | undefined;

/** A panic reaches JavaScript as a bare trap; its message is left behind in the instance. */
function explained<T>(call: () => T): T {
  clearTimeout(idle);
  try {
    const result = call();
    idle = setTimeout(learn, IDLE_MS);
    return result;
  } catch (trap) {
    throw new Error(firstPanic() ?? String(trap));
  }
}

const service = {
  load(module: WebAssembly.Module): void {
    initSync({ module });
    keepPanics();
  },
  analyze: (source: string): Analysis => explained(() => analyze(source)),
  complete: (source: string, offset: number): Completions => explained(() => complete(source, offset)),
  hover: (source: string, offset: number): Hover | undefined => explained(() => hover(source, offset)),
  start(request: Request): number {
    const run = explained(() => new SimulatedRun(request));
    runs.set(++started, run);
    return started;
  },
  next(id: number, stop: boolean, mostEvents: number): Progress {
    const run = runs.get(id) as SimulatedRun;
    const progress: Progress = explained(() => run.next(stop, mostEvents));
    if (progress.end) {
      runs.delete(id);
      run.free();
    }
    return progress;
  },
  scheduleFault,
  startSearch(request: SearchRequest): number {
    const search = explained(() => new SearchRun(request));
    searches.set(++started, search);
    return started;
  },
  search: (id: number, samples: Samples): SearchProgress =>
    explained(() => (searches.get(id) as SearchRun).next(samples)),
  endSearch(id: number): void {
    searches.get(id)?.free();
    searches.delete(id);
  },
};

export type Service = typeof service;

const { post, on } = parentPort();
/** A reply has its result in `r`. */
const traceIn = (reply: { r?: Partial<Progress> }) => reply.r?.tracePart?.buffer as ArrayBuffer | undefined;
createBirpc(service, { on, post: (reply) => post(reply, [traceIn(reply) ?? []].flat()) });
