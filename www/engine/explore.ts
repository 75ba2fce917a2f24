/** Takes a search of schedules from its start to its result. The shared worker leads it, and others sample for it. */

import type { Samples, SearchRequest } from "./generated/plain/coroscope.js";
import { demand, snippetFor } from "./options.ts";
import { coreCount } from "./platform.ts";
import { unlessAborted } from "./session.ts";
import { Instance, instance } from "./simulated.ts";
import type { Exploration, ExploreOptions } from "./types.ts";
import { interruptWarmUp } from "./warm-up.ts";

const DEFAULT_BUDGET_MS = 5_000;
const PROGRESS_EVERY_MS = 50;
const MOST_SAMPLERS = 7;

const noSamples = (): Samples => ({ outcomes: [], schedules: 0 });

/** Rejects only for bad options, a callback that throws, or a failure of Coroscope itself. */
export async function explore(source: string, options: ExploreOptions = {}): Promise<Exploration> {
  const { budgetMs = DEFAULT_BUDGET_MS, signal, onProgress } = options;
  const request = { ...snippetFor(source, options), sampler: 0 };
  demand(typeof budgetMs === "number" && budgetMs > 0, "budgetMs must be a number above 0");
  interruptWarmUp();

  const leader = instance();
  const compiling = leader.call((service) => service.startSearch(request));
  const samplers = new Samplers(request);
  let result: Exploration = { complete: false, schedules: 0, outcomes: [], diagnostics: [] };
  let reportAt = 0;
  try {
    const id = await unlessAborted(compiling, signal);
    if (id === undefined) return result;
    const deadline = performance.now() + budgetMs;
    for (;;) {
      const progress = await leader.call((service) => service.search(id, samplers.take()));
      const { news, places } = progress;
      const outcomes = places.length > 0 ? [...result.outcomes] : result.outcomes;
      news.outcomes.forEach((outcome, index) => {
        outcomes[places[index] as number] = outcome;
      });
      result = { ...news, outcomes, diagnostics: [...result.diagnostics, ...news.diagnostics] };

      const now = performance.now();
      const ends = progress.isOver || now >= deadline || !!signal?.aborted;
      if (ends || now >= reportAt) {
        reportAt = now + PROGRESS_EVERY_MS;
        onProgress?.(result);
      }
      if (ends) return result;
      if (progress.wantsSamplers) samplers.start();
    }
  } finally {
    samplers.stop();
    // An instance that has failed has taken the search with it.
    compiling.then((id) => leader.call((service) => service.endSearch(id))).catch(() => {});
  }
}

/** One worker for each spare core. */
class Samplers {
  readonly #request: SearchRequest;
  #workers: Instance[] | undefined;
  #samples = noSamples();

  constructor(request: SearchRequest) {
    this.#request = request;
  }

  start(): void {
    this.#workers ??= Array.from({ length: Math.min(coreCount() - 1, MOST_SAMPLERS) }, (_, index) => {
      const worker = new Instance();
      // Stopping one rejects its call; and the search is sound without it.
      this.#sample(worker, index + 1).catch(() => {});
      return worker;
    });
  }

  stop(): void {
    for (const worker of this.#workers ?? []) worker.close();
  }

  /** What they have found since the last call. */
  take(): Samples {
    const samples = this.#samples;
    this.#samples = noSamples();
    return samples;
  }

  async #sample(worker: Instance, sampler: number): Promise<void> {
    const id = await worker.call((service) => service.startSearch({ ...this.#request, sampler }));
    for (let counted = 0, isOver = false; !isOver; ) {
      const progress = await worker.call((service) => service.search(id, noSamples()));
      this.#samples.outcomes.push(...progress.news.outcomes);
      this.#samples.schedules += progress.news.schedules - counted;
      [counted, isOver] = [progress.news.schedules, progress.isOver];
    }
  }
}
