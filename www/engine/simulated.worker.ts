/** Checks snippets, runs simulated ones and searches their schedules, a slice at a time, away from the page's thread. */

import { createBirpc } from "birpc";
import {
  addKdoc,
  analyze,
  complete,
  hover,
  initSync,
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

const runs = new Map<number, EagerRun>();
const searches = new Map<number, SearchRun>();
let started = 0;

/** After this long with no call, the engine takes in what it has had to work out of the library. */
const IDLE_MS = 30;
let idle: ReturnType<typeof setTimeout> | undefined;

function busy<T>(call: () => T): T {
  clearTimeout(idle);
  const result = call();
  idle = setTimeout(learn, IDLE_MS);
  return result;
}

/** Works one slice ahead of the page, so that the worker does not rest while a report is on its way. */
class EagerRun {
  readonly #run: SimulatedRun;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #ahead: Promise<Progress> | undefined;

  constructor(request: Request) {
    this.#run = busy(() => new SimulatedRun(request));
  }

  async next(stop: boolean, mostEvents: number): Promise<Progress> {
    clearTimeout(this.#timer);
    const progress = await (this.#ahead ?? this.#slice(stop, mostEvents));
    this.#ahead = undefined;
    if (progress.end) this.#run.free();
    else if (!stop && progress.events < mostEvents) {
      this.#timer = setTimeout(() => {
        this.#ahead = this.#slice(false, mostEvents - progress.events);
        // The next call reports it.
        this.#ahead.catch(() => {});
      });
    }
    return progress;
  }

  async #slice(stop: boolean, mostEvents: number): Promise<Progress> {
    return busy(() => this.#run.next(stop, mostEvents));
  }
}

const service = {
  load(module: WebAssembly.Module): void {
    initSync({ module });
  },
  analyze: (source: string): Analysis => busy(() => analyze(source)),
  addKdoc,
  complete: (source: string, offset: number): Completions => busy(() => complete(source, offset)),
  hover: (source: string, offset: number): Hover | undefined => busy(() => hover(source, offset)),
  start(request: Request): number {
    const run = new EagerRun(request);
    runs.set(++started, run);
    return started;
  },
  async next(id: number, stop: boolean, mostEvents: number): Promise<Progress> {
    const progress = await (runs.get(id) as EagerRun).next(stop, mostEvents);
    if (progress.end) runs.delete(id);
    return progress;
  },
  scheduleFault,
  startSearch(request: SearchRequest): number {
    const search = busy(() => new SearchRun(request));
    searches.set(++started, search);
    return started;
  },
  search: (id: number, samples: Samples): SearchProgress => busy(() => (searches.get(id) as SearchRun).next(samples)),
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
