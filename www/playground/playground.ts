/** The playground's state: which text is open, how it runs, and how both are kept. */

import { batch, computed, effect, signal } from "@preact/signals";
import { Workbench } from "../editor/workbench.ts";
import { whyNotLive } from "../engine/index.ts";
import { lessons } from "../lessons/index.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { decodeLink } from "../store/link.ts";
import type { Settings } from "../store/runner.ts";
import { readText } from "../store/text-file.ts";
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
import { Scheduler, USUAL_SCHEDULE } from "./scheduler.ts";

const FILE_LIMIT = { megabytes: 1, of: "a snippet" };
const WELCOME = lessons.find(({ id }) => id === "blocked-suspended-queued");

/** Only a draft is ever written to. The first edit of anything else makes a new draft of it. */
interface Opened {
  title: string;
  draft?: string;
  lesson?: Lesson;
}

export class Playground extends Workbench {
  readonly opened = signal<Opened>({ title: "" });
  readonly drafts = signal(loadDrafts());
  /** Whether a reload would open a newer release. */
  readonly isOutdated = signal(false);
  readonly #chosen = signal<Settings>(loadSettings());

  /** It is of one text and one choice of options, so any change drops it. */
  readonly schedule = signal<string>();
  /** Why real threads cannot be used, whether that was known beforehand or a run found it. */
  readonly obstacle = signal(whyNotLive());
  readonly settings = computed<Settings>(() => ({
    ...this.#chosen.value,
    ...(this.obstacle.value && { mode: "simulated" }),
    ...(this.schedule.value && { mode: "simulated", schedule: this.schedule.value }),
  }));

  readonly scheduler = new Scheduler(this);

  #lastSaved = "";

  constructor() {
    super();
    effect(() => {
      const state = this.runner.state.value;
      if (state.phase === "ended" && state.result.whyNotLive) this.obstacle.value = state.result.whyNotLive;
    });
  }

  change(settings: Partial<Settings>): void {
    this.scheduler.reset();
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
        // The address has changed meanwhile, and opening this link would change it back.
        if (location.hash !== hash) return;
        const { schedule, ...chosen } = settings;
        this.#chosen.value = chosen;
        const lesson = lessons.find((lesson) => schedule && lesson.puzzle && lesson.source === source);
        return this.#open({ title: lesson?.question ?? "Shared snippet", lesson }, source, hash, step, schedule);
      }
    } catch (error) {
      this.notice.value = (error as Error).message;
      // A bad link takes nothing away from a page that is already showing something.
      if (this.opened.peek().title) return this.#remember("");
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
    try {
      this.#open({ title: file.name }, await readText(file.name, file, FILE_LIMIT), "");
      this.edited(this.editor.source.peek());
    } catch (error) {
      this.notice.value = (error as Error).message;
    }
  }

  refreshDrafts(): void {
    this.drafts.value = loadDrafts();
  }

  discard(draft: Draft): void {
    removeDraft(draft.id);
    this.refreshDrafts();
  }

  #open(opened: Opened, source: string, fragment: string, step?: number, schedule?: string): void {
    batch(() => {
      this.scheduler.reset(schedule, "This schedule came with the link.");
      this.opened.value = opened;
      this.editor.open(source, [], this.#firstLivePicture());
    });
    this.#lastSaved = source;
    this.#remember(fragment);
    if (opened.lesson?.puzzle && !schedule) this.scheduler.begin(USUAL_SCHEDULE);
    else this.run(step);
  }

  /** The editor's checks would start a second engine, and so hold up the page's first picture. */
  #firstLivePicture(): Promise<void> | undefined {
    const { shownSource } = this.runner;
    if (this.settings.peek().mode !== "live" || shownSource.peek() !== undefined) return undefined;
    return new Promise((shown) => shownSource.subscribe((source) => source !== undefined && shown()));
  }

  #remember(fragment: string): void {
    history.replaceState({ draft: this.opened.peek().draft }, "", location.pathname + location.search + fragment);
  }

  protected edited(source: string): void {
    this.scheduler.reset();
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
}
