/** A widget that is awake: its editor, its run, and where in the run it stands. */

import { completionStatus } from "@codemirror/autocomplete";
import { Compartment, EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap, tooltips } from "@codemirror/view";
import { batch, computed, effect, type Signal, signal, untracked } from "@preact/signals";
import { Workbench } from "../editor/workbench.ts";
import { type Exploration, explore, type RunResult } from "../engine/index.ts";
import { prefersStillness } from "../store/playhead.ts";
import type { Settings } from "../store/runner.ts";
import { joined, type Listing, programOf, surroundings } from "./listing.ts";
import type { Options } from "./options.ts";
import { confinedTo, sampleRange } from "./sample.ts";

/** "Predict the output" puts these two positions before step 0. */
export const QUESTION = -2;
export const ANSWER = -1;
/** Of a run with no stops. Past them, `move` still goes step by step. */
const MOST_WAYPOINTS = 500;
/** An audience is waiting. */
const SEARCH_MS = 3000;

/** On a slide these keys hand the keyboard back to the deck. `handled` keeps them from the editor's own commands. */
const leaving = (key: string, handled: boolean) => ({
  key,
  run(view: EditorView) {
    if (key !== "Escape" || completionStatus(view.state) !== "active") view.contentDOM.blur();
    return handled;
  },
});
const SLIDE_KEYS = [
  leaving("Escape", false),
  leaving("Mod-Enter", false),
  leaving("PageUp", true),
  leaving("PageDown", true),
];

export interface Host {
  playground: string | undefined;
  unfolded: boolean;
  authorsListing(): Listing;
  onEdit(listing: Listing): void;
  onStep(position: { step: number; steps: number }): void;
  onEnd(result: RunResult): void;
  onFold(): void;
  onReset(): void;
}

export class Player extends Workbench {
  readonly host: Host;
  readonly options: Signal<Options>;
  readonly listing: Signal<Listing>;
  readonly unfolded: Signal<boolean>;
  /** QUESTION or ANSWER, while one of them covers the run. */
  readonly quiz = signal<number>();
  readonly answers = signal<{ found: Exploration; isFinal: boolean }>();
  /** The schedule of the outcome that the reader chose to watch. */
  readonly #chosen = signal<string>();
  readonly #box: HTMLElement;
  readonly #rules = new Compartment();
  readonly cleanUps: (() => void)[] = [];

  readonly settings = computed<Settings>(() => {
    const { seed, debug, schedule } = this.options.value;
    // A schedule is of one text.
    return { mode: "simulated", seed, debug, schedule: this.#chosen.value ?? (this.isEdited() ? undefined : schedule) };
  });
  readonly position = computed(() => this.quiz.value ?? this.playhead.step.value);
  readonly waypoints = computed(() => {
    const { predict, step = 0, stops } = this.options.value;
    const steps = this.playhead.steps.value;
    const first = Math.min(step, steps);
    const every = Array.from({ length: Math.min(steps - first, MOST_WAYPOINTS) }, (_, index) => first + index + 1);
    const later = stops.length > 0 ? stops.map((stop) => Math.min(stop, steps)).filter((stop) => stop > first) : every;
    return [...(predict ? [QUESTION, ANSWER] : []), first, ...new Set(later)];
  });

  constructor(box: HTMLElement, listing: Listing, options: Options, host: Host) {
    super({ root: box.getRootNode() as ShadowRoot });
    this.#box = box;
    this.host = host;
    this.options = signal(options);
    this.listing = signal(listing);
    this.unfolded = signal(host.unfolded);
    this.open(listing);
    this.cleanUps.push(effect(() => this.#search()));
  }

  /** From now on the host hears of steps and ends. */
  report(): void {
    const hasRun = computed(() => this.playhead.recording.value !== undefined);
    this.cleanUps.push(
      effect(() => {
        const position = { step: this.position.value, steps: this.playhead.steps.value };
        if (hasRun.value) untracked(() => this.host.onStep(position));
      }),
      effect(() => {
        const state = this.runner.state.value;
        if (state.phase === "ended") untracked(() => this.host.onEnd(state.result));
      }),
    );
  }

  open(listing: Listing): void {
    const { predict, autoplay, step } = this.options.peek();
    batch(() => {
      this.listing.value = listing;
      this.quiz.value = predict ? QUESTION : undefined;
      this.#chosen.value = undefined;
      this.editor.open(joined(surroundings(listing), listing.sample), this.#rules.of(this.#editingRules()));
    });
    this.editor.view.dispatch({ selection: { anchor: sampleRange(this.editor.view.state.doc, listing).from } });
    this.run(step ?? 0);
    if (autoplay && !predict && !prefersStillness()) void this.settled().then(() => this.play());
  }

  configure(options: Options): void {
    const [before, settings] = [this.options.peek(), JSON.stringify(this.settings.peek())];
    batch(() => {
      this.options.value = options;
      if (options.predict !== before.predict) this.goTo(options.predict ? QUESTION : this.playhead.step.peek());
    });
    this.fold(this.unfolded.peek());
    if (settings !== JSON.stringify(this.settings.peek())) this.run(options.step ?? 0);
    else if (options.step !== before.step) this.playhead.seek(options.step ?? 0);
  }

  fold(unfolded: boolean): void {
    this.unfolded.value = unfolded;
    this.editor.view.dispatch({ effects: this.#rules.reconfigure(this.#editingRules()) });
  }

  /** On a slide, and behind a question, only the speaker moves the playhead. */
  override run(step?: number): void {
    this.notice.value = undefined;
    const waits = this.options.peek().slide || this.quiz.peek() !== undefined;
    super.run(step ?? (waits ? this.playhead.step.peek() : undefined));
  }

  /** Settles when the run has ended, failed, or paused because it may be endless. */
  settled(): Promise<void> {
    return new Promise((resolve) => {
      const stop = effect(() => {
        if (this.runner.state.value.phase === "running") return;
        queueMicrotask(() => stop());
        resolve();
      });
    });
  }

  result(): RunResult | undefined {
    const state = this.runner.state.peek();
    return state.phase === "ended" ? state.result : undefined;
  }

  /** What the poster's button does. */
  start(takeFocus: boolean): void {
    if (this.quiz.peek() === QUESTION) this.goTo(ANSWER);
    else if (prefersStillness()) this.playhead.stepForward();
    else this.play();
    if (takeFocus) this.focusControls();
  }

  play(): void {
    this.quiz.value = undefined;
    this.playhead.play();
  }

  watch(schedule: string): void {
    batch(() => {
      this.#chosen.value = schedule;
      this.quiz.value = undefined;
      this.playhead.seek(0);
    });
    this.run();
  }

  /** The last step before `position` is shown in motion. */
  goTo(position: number): void {
    const { playhead } = this;
    const [from, to] = [playhead.step.peek(), Math.min(position, playhead.steps.peek())];
    batch(() => {
      this.quiz.value = position < 0 && this.options.peek().predict ? Math.max(position, QUESTION) : undefined;
      if (to >= 0 && to === from - 1) return playhead.stepBack();
      playhead.seek(to > from ? to - 1 : to);
      if (to > from) playhead.stepForward();
    });
  }

  /** Goes to the next or the previous waypoint, and gives false if there is none. */
  move(direction: 1 | -1): boolean {
    const [at, waypoints] = [this.position.peek(), this.waypoints.peek()];
    const pastWaypoints =
      this.options.peek().stops.length === 0 && at >= (waypoints.at(-1) ?? 0) + (direction > 0 ? 0 : 1);
    const near = direction > 0 ? waypoints.find((step) => step > at) : waypoints.findLast((step) => step < at);
    const target = pastWaypoints ? at + direction : near;
    if (target === undefined || target > this.playhead.steps.peek()) return false;
    this.goTo(target);
    return true;
  }

  /** `offset` counts from the sample's start. */
  focusEditor(offset?: number): void {
    const { view } = this.editor;
    const { from, to } = sampleRange(view.state.doc, this.listing.peek());
    if (offset !== undefined) view.dispatch({ selection: { anchor: Math.min(from + offset, to) } });
    view.focus();
  }

  /** For when the control that has the focus goes away. */
  focusControls(): void {
    queueMicrotask(() => this.#box.querySelector<HTMLElement>(".play, .start")?.focus({ preventScroll: true }));
  }

  isEdited(): boolean {
    return programOf(this.listing.value) !== programOf(this.host.authorsListing());
  }

  override destroy(): void {
    for (const cleanUp of this.cleanUps) cleanUp();
    super.destroy();
  }

  protected edited(source: string): void {
    this.#chosen.value = undefined;
    const listing = this.listing.peek();
    const { above, below } = surroundings(listing);
    const sample = source.split("\n").slice(above.length, -below.length || undefined);
    this.listing.value = { ...listing, sample: sample.join("\n") };
    this.host.onEdit(this.listing.peek());
  }

  /** While the answer is up, for the text that last ran. Gives what ends the search. */
  #search(): (() => void) | undefined {
    this.answers.value = undefined;
    const source = this.runner.shownSource.value;
    if (this.quiz.value !== ANSWER || source === undefined) return undefined;
    const search = new AbortController();
    const { signal } = search;
    const show = (isFinal: boolean) => (found: Exploration) => {
      if (!signal.aborted) this.answers.value = { found, isFinal };
    };
    const { debug } = this.options.peek();
    explore(source, { debug, budgetMs: SEARCH_MS, signal, onProgress: show(false) }).then(
      show(true),
      (error: Error) => {
        this.notice.value = error.message;
      },
    );
    return () => search.abort();
  }

  #editingRules() {
    const { readonly, slide } = this.options.peek();
    return [
      confinedTo(this.listing.peek(), this.unfolded.peek(), (fixed) => {
        this.open(fixed);
        this.host.onEdit(fixed);
      }),
      tooltips({ tooltipSpace: () => this.#box.getBoundingClientRect() }),
      EditorState.readOnly.of(readonly),
      EditorView.editable.of(!readonly),
      Prec.highest(keymap.of(slide ? SLIDE_KEYS : [])),
    ];
  }
}
