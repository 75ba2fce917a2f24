/** The one playhead that every view is a function of. */

import { batch, computed, signal } from "@preact/signals";
import type { Outline, Playback, Scene } from "./trace.ts";

const STEP_MS = 1600;
const TRAVEL_MS = 600;
const WAKE_MS = 240;
/** A frame that comes later than this, as in a hidden tab, does not skip steps. */
const LONGEST_FRAME_MS = 100;
const CACHED_SCENES = 4;

export const SPEEDS = [0.5, 1, 2, 4, 16, 256];
/** From this speed on there are no trails. */
export const BRISK = 4;
/** From this speed on tokens jump. */
export const RACING = 16;
/** The share of a woken token's move in which the arc draws and the token waits. */
export const WAKE_SHARE = WAKE_MS / (WAKE_MS + TRAVEL_MS);

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export interface Recording {
  playback: Playback;
  outline: Outline;
  /** Whether more of the trace may come. */
  growing: boolean;
}

export class Playhead {
  readonly recording = signal<Recording>();
  readonly playing = signal(false);
  readonly speed = signal(1);
  /** The coroutine whose steps alone are stepped through. */
  readonly following = signal<number>();
  /** The coroutine that the panels keep to. Without one they show the subject of each step. */
  readonly selected = signal<number>();
  /** Whether each of a step's library calls is stepped through after it. */
  readonly throughCalls = signal(false);
  readonly #localQueues = signal(false);
  /** How many of the step's calls have been stepped into. */
  readonly #calls = signal(0);
  /** May lie past the end, to be reached when the trace grows. */
  readonly #wanted = signal(0);
  /** How far the picture still is from the step: -1 when a move forward begins, 1 for a move back. */
  readonly #lag = signal(0);

  readonly steps = computed(() => this.recording.value?.outline.steps ?? 0);
  readonly step = computed(() => Math.min(this.#wanted.value, this.steps.value));
  readonly isAtEnd = computed(() => this.step.value === this.steps.value);
  readonly scene = computed(() => {
    // The stage will want the scene before as well. Going forward is cheap, so taking that one first saves a seek.
    if (!this.playing.peek()) this.sceneAt(this.step.value - 1);
    return this.sceneAt(this.step.value);
  });
  readonly findings = computed(() => this.recording.value?.playback.findings() ?? []);
  /** The race or the deadlock that this step shows. */
  readonly evidence = computed(() =>
    this.findings.value.find(({ step, parts }) => step === this.step.value && parts.length > 0),
  );
  readonly hood = computed(() => this.recording.value?.playback.hood(this.step.value));
  /** The index in `hood` of the call that has been stepped to. */
  readonly call = computed(() =>
    this.throughCalls.value && this.#calls.value > 0 ? this.#calls.value - 1 : undefined,
  );
  /** The step whose move is drawn. While stepping back, it is the one being undone. */
  readonly movingStep = computed(() => this.step.value + (this.#lag.value > 0 ? 1 : 0));
  /** How far along that move is, from 0 to 1. */
  readonly progress = computed(() => (this.#lag.value > 0 ? this.#lag.value : 1 + this.#lag.value));

  readonly #scenes = new Map<number, Scene>();
  #frame: number | undefined;
  /** At 1×, until the next step begins. */
  #restMs = 0;

  sceneAt(step: number): Scene | undefined {
    const playback = this.recording.value?.playback;
    if (!playback || step < 0) return undefined;
    const scene = this.#scenes.get(step) ?? playback.scene(step);
    this.#scenes.delete(step);
    this.#scenes.set(step, scene);
    for (const stale of [...this.#scenes.keys()].slice(0, -CACHED_SCENES)) this.#scenes.delete(stale);
    return scene;
  }

  /** Shows a playback, or more of the present one. The playhead frees the one that it replaces. */
  show(playback: Playback | undefined, growing = false): void {
    const replaced = this.recording.peek()?.playback;
    this.#scenes.clear();
    if (this.#localQueues.peek()) playback?.showLocalQueues(true);
    batch(() => {
      const outline = playback?.outline();
      this.recording.value = playback && outline && { playback, outline, growing };
      if (replaced === playback) return;
      this.following.value = undefined;
      this.selected.value = undefined;
      this.#calls.value = 0;
      this.#lag.value = 0;
    });
    if (replaced !== playback) replaced?.free();
  }

  /** Whether each pool worker's own queue is drawn, and stealing is told. */
  get localQueues(): boolean {
    return this.#localQueues.value;
  }

  set localQueues(shown: boolean) {
    const recording = this.recording.peek();
    recording?.playback.showLocalQueues(shown);
    this.#localQueues.value = shown;
    this.show(recording?.playback, recording?.growing);
  }

  /** Jumps with no motion, and pauses. `Infinity` keeps to the end of the trace. */
  seek(step: number): void {
    batch(() => {
      this.#calls.value = 0;
      this.playing.value = false;
      this.#wanted.value = Math.max(0, step);
      this.#lag.value = 0;
    });
  }

  /** What to seek in another run of the snippet, to stand at the same place. None while playing, or at the start. */
  restingPlace(): number | undefined {
    const wanted = this.#wanted.peek();
    if (this.playing.peek() || wanted === 0) return undefined;
    return wanted === this.steps.peek() ? Infinity : wanted;
  }

  stepForward(): void {
    this.pause();
    this.#advance(1);
  }

  stepBack(): void {
    this.pause();
    if (this.call.peek() !== undefined) {
      this.#calls.value--;
      return;
    }
    const from = this.step.peek();
    const to = this.#neighbour(from, false) ?? 0;
    batch(() => {
      this.#moveTo(to, from - to === 1 ? 1 : 0);
      this.#calls.value = this.#callCount();
    });
  }

  play(): void {
    const isOver = this.#neighbour(this.step.peek(), true) === undefined && this.#calls.peek() >= this.#callCount();
    if (isOver && !this.recording.peek()?.growing) this.seek(0);
    this.#restMs = 0;
    this.playing.value = true;
    this.#animate();
  }

  pause(): void {
    this.playing.value = false;
  }

  toggle(): void {
    if (this.playing.peek()) this.pause();
    else this.play();
  }

  destroy(): void {
    this.seek(0);
    this.show(undefined);
  }

  #neighbour(from: number, forward: boolean): number | undefined {
    const following = this.following.peek();
    if (following !== undefined) return this.recording.peek()?.playback.stepAbout(following, from, forward);
    const step = from + (forward ? 1 : -1);
    return step >= 0 && step <= this.steps.peek() ? step : undefined;
  }

  /** Of those in this step that are to be stepped through. */
  #callCount(): number {
    return this.throughCalls.peek() ? (this.hood.peek()?.calls.length ?? 0) : 0;
  }

  /** Gives false if there is no next step. */
  #advance(count: number): boolean {
    const calls = Math.min(this.#callCount(), this.#calls.peek() + count);
    if (calls > this.#calls.peek()) {
      this.#calls.value = calls;
      return true;
    }
    const from = this.step.peek();
    let to = from;
    for (let taken = 0; taken < count; taken++) to = this.#neighbour(to, true) ?? to;
    if (to !== from) this.#moveTo(to, -1);
    return to !== from;
  }

  #moveTo(step: number, lag: number): void {
    batch(() => {
      this.#wanted.value = step;
      this.#calls.value = 0;
      this.#lag.value = prefersStillness() || this.speed.peek() >= RACING ? 0 : lag;
    });
    this.#animate();
  }

  #animate(): void {
    if (this.#frame !== undefined) return;
    let last = performance.now();
    const frame = () => {
      const now = performance.now();
      batch(() => this.#elapse(Math.min(now - last, LONGEST_FRAME_MS) * this.speed.peek()));
      last = now;
      this.#frame = this.playing.peek() || this.#lag.peek() !== 0 ? requestAnimationFrame(frame) : undefined;
    };
    this.#frame = requestAnimationFrame(frame);
  }

  #elapse(ms: number): void {
    const lag = this.#lag.peek();
    if (lag !== 0) {
      const woken = this.sceneAt(this.movingStep.peek())?.route?.waker !== undefined;
      this.#lag.value = Math.sign(lag) * Math.max(0, Math.abs(lag) - ms / (TRAVEL_MS + (woken ? WAKE_MS : 0)));
    }
    if (!this.playing.peek()) return;
    this.#restMs -= ms;
    if (this.#restMs > 0) return;
    const due = 1 + Math.floor(-this.#restMs / STEP_MS);
    if (this.#advance(due)) this.#restMs += due * STEP_MS;
    else if (this.recording.peek()?.growing) this.#restMs = 0;
    else this.pause();
  }
}
