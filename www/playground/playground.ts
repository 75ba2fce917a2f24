/** The playground's state: which text is open, how it runs, and how both are kept. */

import { batch, computed, effect, signal } from "@preact/signals";
import { Editor } from "../editor/editor.ts";
import { whyNotLive } from "../engine/index.ts";
import { lessons } from "../lessons/index.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { Playhead } from "../store/playhead.ts";
import { Runner, type Settings } from "../store/runner.ts";
import {
  type Draft,
  loadDrafts,
  loadSettings,
  newDraftId,
  removeDraft,
  saveDraft,
  savedSource,
  saveSettings,
} from "./drafts.ts";
import { decodeLink, encodeLink } from "./link.ts";

const MOST_FILE_BYTES = 1024 * 1024;
const WELCOME = lessons.find(({ id }) => id === "blocked-suspended-queued");

/** Only a draft is ever written to. The first edit of anything else makes a new draft of it. */
interface Opened {
  title: string;
  draft?: string;
  lesson?: Lesson;
}

export class Playground {
  readonly playhead = new Playhead();
  readonly runner = new Runner(this.playhead);
  readonly opened = signal<Opened>({ title: "" });
  readonly drafts = signal(loadDrafts());
  readonly notice = signal<string>();
  readonly #chosen = signal<Settings>(loadSettings() ?? { mode: "live", seed: 0, debug: false });

  /** Why real threads cannot be used, whether that was known beforehand or a run found it. */
  readonly obstacle = signal(whyNotLive());
  readonly settings = computed<Settings>(() => ({
    ...this.#chosen.value,
    ...(this.obstacle.value && { mode: "simulated" }),
  }));

  readonly editor = new Editor({
    onRun: () => this.run(),
    onEdit: (source) => this.#keep(source),
    onValid: () => this.settings.peek().mode === "simulated" && this.stale.peek() && this.#rerun(),
    onFailure: (message) => {
      this.notice.value = message;
    },
  });
  /** Whether the picture is of some other text than the editor's. */
  readonly stale = computed(() => this.runner.shownSource.value !== this.editor.source.value);
  #lastSaved = "";

  constructor() {
    effect(() => this.editor.show(this.stale.value ? undefined : this.playhead.scene.value));
    effect(() => {
      const state = this.runner.state.value;
      if (state.phase === "ended" && state.result.whyNotLive) this.obstacle.value = state.result.whyNotLive;
    });
  }

  run(step?: number): void {
    void this.runner.start(this.editor.source.peek(), this.settings.peek(), step);
  }

  change(settings: Partial<Settings>): void {
    this.#chosen.value = { ...this.#chosen.peek(), ...settings };
    saveSettings(this.#chosen.peek());
    this.run();
  }

  /** Opens what the address names, or else this tab's draft, the latest draft, or the welcome. */
  async openAddress(): Promise<void> {
    const { hash } = location;
    try {
      if (hash.startsWith("#lesson=")) {
        const lesson = lessons.find(({ id }) => hash === `#lesson=${id}`);
        if (!lesson) throw new Error("This link names a lesson that does not exist.");
        return this.openLesson(lesson);
      }
      if (hash) {
        const { source, settings, step } = await decodeLink(hash);
        this.#chosen.value = settings;
        return this.#open({ title: "Shared snippet" }, source, hash, step);
      }
    } catch (error) {
      this.notice.value = (error as Error).message;
    }
    const drafts = loadDrafts();
    const draft = drafts.find(({ id }) => id === history.state?.draft) ?? drafts[0];
    if (draft) this.openDraft(draft);
    else if (WELCOME) this.openLesson(WELCOME, "");
  }

  openLesson(lesson: Lesson, fragment = `#lesson=${lesson.id}`): void {
    this.#open({ title: lesson.question, lesson }, lesson.source, fragment);
  }

  openDraft({ id, title, source }: Draft): void {
    this.#open({ title, draft: id }, source, "");
  }

  openBlank(): void {
    this.#open({ title: "Your snippet" }, "", "");
    this.editor.view.focus();
  }

  async openFile(file: File): Promise<void> {
    if (file.size > MOST_FILE_BYTES) {
      this.notice.value = `${file.name} is larger than the 1 MB that a snippet may have.`;
      return;
    }
    this.#open({ title: file.name }, await file.text(), "");
    this.#keep(this.editor.source.peek());
  }

  refreshDrafts(): void {
    this.drafts.value = loadDrafts();
  }

  discard(draft: Draft): void {
    removeDraft(draft.id);
    this.refreshDrafts();
  }

  /** A paused playhead's step goes with the link. */
  async link(): Promise<string> {
    const { playing, step } = this.playhead;
    const shared = { source: this.editor.source.peek(), settings: this.settings.peek() };
    const fragment = await encodeLink(playing.peek() || this.stale.peek() ? shared : { ...shared, step: step.peek() });
    return new URL(fragment, location.href).href;
  }

  #open(opened: Opened, source: string, fragment: string, step?: number): void {
    batch(() => {
      this.opened.value = opened;
      this.editor.open(source);
    });
    this.#lastSaved = source;
    this.#remember(fragment);
    this.run(step);
  }

  #remember(fragment: string): void {
    history.replaceState({ draft: this.opened.peek().draft }, "", location.pathname + location.search + fragment);
  }

  #keep(source: string): void {
    const { title, draft, lesson } = this.opened.peek();
    // If another tab has changed this draft, both texts are kept.
    const ours = draft !== undefined && (savedSource(draft) ?? this.#lastSaved) === this.#lastSaved;
    const kept = {
      id: ours ? draft : newDraftId(),
      title: lesson ? "Your snippet" : title,
      source,
      edited: Date.now(),
    };
    if (saveDraft(kept)) this.#lastSaved = source;
    else this.notice.value = "This browser is not saving your text. Download it to keep it.";
    if (ours) return;
    this.opened.value = { title: kept.title, draft: kept.id };
    this.#remember("");
  }

  /** After an edit, a paused playhead stays at its step, or at the end. */
  #rerun(): void {
    const { playing, step, steps } = this.playhead;
    if (playing.peek() || step.peek() === 0) this.run();
    else this.run(step.peek() === steps.peek() ? Infinity : step.peek());
  }
}
