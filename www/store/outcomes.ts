/** Every outcome of one snippet: those that a search finds, and how often real threads give each. */

import { batch, computed, signal } from "@preact/signals";
import { type Exploration, explore, loadPlainModule, type Outcome, run, type Status } from "../engine/index.ts";

const FIRST_BUDGET_MS = 5_000;
const BUDGET_GROWTH = 4;
const LIVE_TIME_LIMIT_MS = 30_000;
/** Real threads get as many as the search, so that both answer the same question. */
const CORES = 4;
export const LIVE_RUNS = 100;

type Ending = Pick<Outcome, "status" | "stdout">;

export interface Entry {
  /** Equal for runs that count as one outcome. */
  key: string;
  status: Status;
  stdout: string;
  /** `stdout` without the numbers of workers and identity hashes. */
  masked: string;
  reason: string;
  /** None where only real threads have given it. */
  schedule?: string;
}

export type Searching =
  | { phase: "searching"; startedAt: number; budgetMs: number }
  | { phase: "over"; whyIncomplete?: string; canGoOn: boolean }
  | { phase: "failed"; message: string };

export function linesOf(output: string): string[] {
  return output === "" ? [] : output.replace(/\n$/, "").split("\n");
}

/** Gives a function that tells a run's outcome from others. */
export async function loadIdentifier() {
  const { mask } = await loadPlainModule();
  return ({ status, stdout }: Ending) => {
    const masked = mask(stdout);
    return { key: `${status} ${masked}`, masked };
  };
}

export class Outcomes {
  readonly source: string;
  readonly debug: boolean;
  /** In order of discovery. */
  readonly entries = signal<Entry[]>([]);
  readonly searching = signal<Searching>({ phase: "searching", startedAt: 0, budgetMs: FIRST_BUDGET_MS });
  readonly schedules = signal(0);
  /** By key, how many runs on real threads gave it. */
  readonly tally = signal(new Map<string, number>());
  readonly liveRuns = computed(() => [...this.tally.value.values()].reduce((sum, count) => sum + count, 0));
  /** While real threads are at work: the count of runs at which they stop. */
  readonly liveTarget = signal<number>();
  readonly liveFault = signal<string>();
  /** Whether the entries are all that there are. */
  readonly complete = computed(() => {
    const searching = this.searching.value;
    const isExplained = ({ schedule, status }: Entry) => schedule !== undefined || status === "limit";
    return searching.phase === "over" && !searching.whyIncomplete && this.entries.value.every(isExplained);
  });
  readonly identify = signal<Awaited<ReturnType<typeof loadIdentifier>>>();

  readonly #byKey = new Map<string, Entry>();
  readonly #taken = new WeakSet<Outcome>();
  #budgetMs = FIRST_BUDGET_MS / BUDGET_GROWTH;
  #search = new AbortController();
  #live = new AbortController();

  constructor(source: string, debug: boolean) {
    this.source = source;
    this.debug = debug;
  }

  /** Each search starts afresh with more time than the last, and adds to what that found. */
  async search(): Promise<void> {
    this.#search = new AbortController();
    this.#budgetMs *= BUDGET_GROWTH;
    const [{ signal }, budgetMs, startedAt] = [this.#search, this.#budgetMs, performance.now()];
    const earlier = this.schedules.peek();
    this.searching.value = { phase: "searching", startedAt, budgetMs };
    try {
      this.identify.value ??= await loadIdentifier();
      const onProgress = (found: Exploration) => this.#take(found, earlier);
      const found = await explore(this.source, { debug: this.debug, cores: CORES, budgetMs, signal, onProgress });
      const canGoOn = !found.complete && (signal.aborted || performance.now() - startedAt >= budgetMs);
      this.searching.value = found.diagnostics.some(({ severity }) => severity === "error")
        ? { phase: "failed", message: "Mend the errors, and the outcomes will appear here." }
        : { phase: "over", whyIncomplete: found.whyIncomplete, canGoOn };
    } catch (error) {
      this.searching.value = { phase: "failed", message: (error as Error).message };
    }
  }

  stopSearch(): void {
    this.#search.abort();
  }

  async runLive(): Promise<void> {
    this.#live = new AbortController();
    const [{ signal }, target] = [this.#live, this.liveRuns.peek() + LIVE_RUNS];
    const options = { mode: "live", debug: this.debug, cores: CORES, timeLimitMs: LIVE_TIME_LIMIT_MS, signal } as const;
    this.liveTarget.value = target;
    this.liveFault.value = undefined;
    try {
      while (this.liveRuns.peek() < target) {
        const { status, stdout, reason, whyNotLive } = await run(this.source, options);
        if (whyNotLive) throw new Error(whyNotLive);
        if (signal.aborted) break;
        this.#count({ status, stdout, reason });
        if (status === "limit") break;
      }
    } catch (error) {
      this.liveFault.value = (error as Error).message;
    }
    this.liveTarget.value = undefined;
  }

  stopLive(): void {
    this.#live.abort();
  }

  destroy(): void {
    this.stopSearch();
    this.stopLive();
  }

  #take({ outcomes, schedules }: Exploration, earlier: number): void {
    const news = outcomes.filter((outcome) => !this.#taken.has(outcome));
    for (const outcome of news) {
      this.#taken.add(outcome);
      const entry = this.#entryFor(outcome);
      const known = entry && this.#byKey.get(entry.key)?.schedule;
      if (entry && (known === undefined || outcome.schedule.length < known.length)) this.#byKey.set(entry.key, entry);
    }
    batch(() => {
      if (news.length > 0) this.entries.value = [...this.#byKey.values()];
      this.schedules.value = earlier + schedules;
    });
  }

  #count(result: Ending & { reason: string }): void {
    const entry = this.#entryFor(result);
    if (!entry) return;
    batch(() => {
      if (!this.#byKey.has(entry.key)) this.entries.value = [...this.#byKey.set(entry.key, entry).values()];
      const tally = this.tally.peek();
      this.tally.value = new Map(tally).set(entry.key, (tally.get(entry.key) ?? 0) + 1);
    });
  }

  #entryFor(outcome: Omit<Entry, "key" | "masked">): Entry | undefined {
    const identity = this.identify.peek()?.(outcome);
    return identity && { ...outcome, ...identity };
  }
}
