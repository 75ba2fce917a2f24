/** "Be the scheduler": the user's choices, each of which is a new schedule and a new run. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { explore } from "../engine/index.ts";
import { choiceFrom, type Junction, junctionFrom, type Turn } from "../store/junction.ts";
import { loadIdentifier } from "../store/outcomes.ts";
import type { Playground } from "./playground.ts";

export const USUAL_SCHEDULE = "s1";
const USUAL_NOTE = "This is the usual schedule.";
const MATCHING_BUDGET_MS = 1000;

/** Where the playhead goes once a schedule's run has come far enough. */
interface Arrival {
  schedule: string;
  after: number | "first choice";
}

export class Scheduler {
  /** Where the present schedule came from. */
  readonly note = signal<string>();
  /** The schedules to go back to, each with the step at which it was left. The latest is last. */
  readonly history = signal<{ schedule: string; step: number }[]>([]);
  readonly #playground: Playground;
  readonly #matching = signal<AbortController>();
  readonly #arrival = signal<Arrival>();

  readonly isOn = computed(() => this.#playground.schedule.value !== undefined || !!this.#matching.value);
  /** Whether the picture is of the present schedule, and the playhead is where the last choice has led. */
  readonly isSettled = computed(() => this.#isShown.value && !this.#arrival.value);
  readonly junction = computed<Junction | undefined>(() => {
    const { playhead, runner } = this.#playground;
    const playback = playhead.recording.value?.playback;
    return playback && junctionFrom(playback, runner.course.value.forks, playhead.step.value);
  });
  readonly #isShown = computed(() => {
    const { schedule, runner, stale } = this.#playground;
    return schedule.value !== undefined && runner.course.value.schedule === schedule.value && !stale.value;
  });

  constructor(playground: Playground) {
    this.#playground = playground;
    effect(() => this.#arrive());
  }

  /** Forgets the choices, and follows a schedule or none. The caller runs the snippet. */
  reset(schedule?: string, note?: string): void {
    batch(() => {
      this.#matching.peek()?.abort();
      this.#matching.value = undefined;
      this.#arrival.value = undefined;
      this.#playground.schedule.value = schedule;
      this.history.value = [];
      this.note.value = note;
    });
  }

  /** Plays it from the start, or stands at `step`. */
  watch(schedule: string, note: string, step?: number): void {
    this.reset(schedule, note);
    this.#playground.run(step);
  }

  /** Stands at its first choice. */
  begin(schedule: string, note?: string): void {
    this.reset(schedule, note);
    this.#follow({ schedule, after: "first choice" });
  }

  /** Starts from a schedule that gives what the last run gave, if one is found quickly. */
  async enter(): Promise<void> {
    const { runner, editor, settings, stale } = this.#playground;
    const state = runner.state.peek();
    const result = state.phase === "ended" && !stale.peek() ? state.result : undefined;
    if (!result || !["finished", "crashed", "deadlock"].includes(result.status)) {
      return this.begin(USUAL_SCHEDULE, USUAL_NOTE);
    }
    const matching = new AbortController();
    this.reset(undefined, "Looking for a schedule that prints what your last run printed…");
    this.#matching.value = matching;
    let schedule: string | undefined;
    try {
      const identify = await loadIdentifier();
      const [{ key }, looked] = [identify(result), new Set<object>()];
      await explore(editor.source.peek(), {
        debug: settings.peek().debug,
        budgetMs: MATCHING_BUDGET_MS,
        signal: matching.signal,
        onProgress({ outcomes }) {
          schedule ??= outcomes.find((it) => !looked.has(it) && looked.add(it) && identify(it).key === key)?.schedule;
          if (schedule) matching.abort();
        },
      });
    } catch (error) {
      this.#playground.notice.value = (error as Error).message;
    }
    if (this.#matching.peek() !== matching) return;
    if (schedule) this.begin(schedule, "This schedule prints what your last run printed.");
    else this.begin(USUAL_SCHEDULE, "A quick search found none like your last run: this is the usual schedule.");
  }

  startOver(): void {
    batch(() => {
      this.#remember();
      this.note.value = USUAL_NOTE;
      this.#follow({ schedule: USUAL_SCHEDULE, after: "first choice" });
    });
  }

  leave(): void {
    this.reset();
    this.#playground.run();
  }

  /** One of the junction's turns or cancellations. */
  choose({ schedule, taken }: Pick<Turn, "schedule"> & Partial<Turn>): void {
    const junction = this.junction.peek();
    if (!junction || !this.isSettled.peek()) return;
    batch(() => {
      this.#remember();
      if (taken || schedule === this.#playground.schedule.peek()) return this.#stepOn(junction.step);
      this.note.value = undefined;
      this.#follow({ schedule, after: junction.step });
    });
  }

  undo(): void {
    const { schedule: present, playhead } = this.#playground;
    const last = this.history.peek().at(-1);
    if (!last) return;
    batch(() => {
      this.history.value = this.history.peek().slice(0, -1);
      this.#arrival.value = undefined;
      if (last.schedule === present.peek() && this.#isShown.peek()) return playhead.seek(last.step);
      present.value = last.schedule;
      this.note.value = undefined;
      this.#playground.run(last.step);
    });
  }

  /** Goes to the end if there is none. */
  skipToChoice(): void {
    const { playhead } = this.#playground;
    playhead.seek(this.#choiceFrom(playhead.step.peek() + 1) ?? Infinity);
  }

  #remember(): void {
    const [schedule, step] = [this.#playground.schedule.peek(), this.#playground.playhead.step.peek()];
    if (schedule) this.history.value = [...this.history.peek(), { schedule, step }];
  }

  #choiceFrom(step: number): number | undefined {
    const { playhead, runner } = this.#playground;
    const playback = playhead.recording.peek()?.playback;
    return playback && choiceFrom(playback, runner.course.peek().forks, step);
  }

  #stepOn(from: number): void {
    this.#playground.playhead.seek(from);
    this.#playground.playhead.stepForward();
  }

  #follow(arrival: Arrival): void {
    batch(() => {
      this.#playground.schedule.value = arrival.schedule;
      this.#playground.run(arrival.after === "first choice" ? 0 : arrival.after);
      this.#arrival.value = arrival;
    });
  }

  #arrive(): void {
    const { playhead, runner } = this.#playground;
    const arrival = this.#arrival.value;
    if (!arrival || runner.isStarting.value) return;
    const { after } = arrival;
    const [steps, growing] = [playhead.steps.value, playhead.recording.value?.growing];
    untracked(() => {
      const step = after === "first choice" ? this.#choiceFrom(0) : after;
      if (growing && (step === undefined || step >= steps)) return;
      this.#arrival.value = undefined;
      if (after === "first choice") playhead.seek(step ?? 0);
      else this.#stepOn(after);
    });
  }
}
