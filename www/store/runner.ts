/** Runs one snippet at a time, and feeds its trace to a playhead. */

import { batch, computed, signal } from "@preact/signals";
import {
  EngineFault,
  type Fork,
  loadPlainModule,
  type Mode,
  newPlayback,
  type RunResult,
  run,
} from "../engine/index.ts";
import { type Playhead, prefersStillness } from "./playhead.ts";
import type { Playback } from "./trace.ts";
import { Transcript } from "./transcript.ts";

/** A simulated run that outlasts this may be endless. */
const ALLOWANCE = { afterMs: 2000, afterEvents: 1_000_000 };
const QUIET_MS = 200;

export interface Settings {
  mode: Mode;
  seed: number;
  debug: boolean;
  /** One that `explore` gave. It takes the place of the seed. */
  schedule?: string;
}

export type RunState =
  | { phase: "unstarted" }
  | { phase: "running" }
  | { phase: "paused"; resume(): void }
  | { phase: "ended"; result: RunResult }
  | { phase: "failed"; message: string; isFault: boolean };

const isActive = ({ phase }: RunState) => phase === "running" || phase === "paused";

export class Runner {
  readonly playhead: Playhead;
  readonly state = signal<RunState>({ phase: "unstarted" });
  readonly active = computed(() => isActive(this.state.value));
  /** What controls and words show of the state. */
  readonly apparentState = computed(() => {
    const state = this.state.value;
    return (state.phase === "running" && this.#beforeQuietRun.value) || state;
  });
  readonly looksActive = computed(() => isActive(this.apparentState.value));
  /** A new wrapper each time that the transcript grows. */
  readonly output = signal({ transcript: new Transcript() });
  /** The text that the playhead's trace and the output came from. */
  readonly shownSource = signal<string>();
  /** The schedule that the playhead's trace follows, if any, and where it could have gone otherwise. */
  readonly course = signal<{ schedule?: string; forks: Fork[] }>({ forks: [] });
  /** Whether the latest run has yet to show anything. */
  readonly isStarting = signal(false);
  #current: AbortController | undefined;
  readonly #beforeQuietRun = signal<RunState>();
  #quietTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(playhead: Playhead) {
    this.playhead = playhead;
  }

  /**
   * Stops any earlier run. Its picture stays until this one has something to show, which then plays from the
   * start, or stands at `step` if that is given.
   */
  async start(source: string, settings: Settings, step?: number): Promise<void> {
    this.stop();
    const own = new AbortController();
    this.#current = own;
    this.#beforeQuietRun.value = undefined;
    this.state.value = { phase: "running" };
    this.isStarting.value = true;
    try {
      const result = await this.#run(source, settings, step, own);
      if (this.#current === own) this.state.value = { phase: "ended", result };
    } catch (error) {
      if (this.#current === own) this.fail(error as Error);
    }
  }

  /** A run that `start` begins shows as running only if it lasts, so that nothing blinks at each keystroke. */
  quietly(start: () => void): void {
    const [before, run] = [this.state.peek(), this.#current];
    start();
    if (this.#current === run || isActive(before)) return;
    this.#beforeQuietRun.value = before;
    clearTimeout(this.#quietTimer);
    this.#quietTimer = setTimeout(() => {
      this.#beforeQuietRun.value = undefined;
    }, QUIET_MS);
  }

  /** Ends the present run, if any, and keeps its output. */
  fail(error: Error): void {
    this.destroy();
    this.state.value = { phase: "failed", message: error.message, isFault: error instanceof EngineFault };
  }

  stop(): void {
    this.#current?.abort();
  }

  destroy(): void {
    this.stop();
    this.#current = undefined;
  }

  async #run(source: string, settings: Settings, step: number | undefined, own: AbortController): Promise<RunResult> {
    const bindings = await loadPlainModule();
    const { playhead } = this;
    const transcript = new Transcript();
    let playback: Playback | undefined;
    const onFault = (fault: Error) => {
      if (playhead.recording.peek()?.playback === playback) playhead.show(undefined);
      if (this.#current === own) this.fail(fault);
    };
    let outputDue = false;
    const forks: Fork[] = [];
    const publish = (growing: boolean, part?: Uint8Array) => {
      if (this.#current !== own) return;
      batch(() => {
        const first = !playback;
        playback ??= newPlayback(bindings, onFault);
        if (part) playback.append(part);
        playhead.show(playback, growing);
        this.output.value = { transcript };
        if (!first) return;
        this.shownSource.value = source;
        this.course.value = { schedule: settings.schedule, forks };
        this.isStarting.value = false;
        playhead.seek(step ?? 0);
        if (step === undefined && !prefersStillness()) playhead.play();
      });
    };
    const onPause = (resume: () => void) => {
      publish(false);
      this.state.value = {
        phase: "paused",
        resume: () => {
          this.state.value = { phase: "running" };
          resume();
        },
      };
    };
    try {
      return await run(source, {
        ...settings,
        timeLimitMs: Infinity,
        signal: own.signal,
        pause: { ...ALLOWANCE, onPause },
        onForks: (more) => forks.push(...more),
        onTracePart: (part) => publish(true, part),
        onOutput: (text, stream) => {
          transcript.append(text, stream);
          if (outputDue) return;
          // The two streams may take turns thousands of times in one delivery.
          outputDue = true;
          queueMicrotask(() => {
            outputDue = false;
            if (playback && this.#current === own) this.output.value = { transcript };
          });
        },
      });
    } finally {
      publish(false);
    }
  }
}
