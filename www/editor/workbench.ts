/** An editor joined to the runs of its text. The playground and each widget are one. */

import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { EngineFault } from "../engine/index.ts";
import { encodeLink } from "../store/link.ts";
import { Playhead } from "../store/playhead.ts";
import { Runner, type Settings } from "../store/runner.ts";
import { Editor, type EditorOptions } from "./editor.ts";

/** To take in a longer trace at each keystroke would slow the typing. */
const MOST_STEPS_WHILE_TYPING = 5000;

export abstract class Workbench {
  readonly playhead = new Playhead();
  readonly runner = new Runner(this.playhead);
  readonly editor: Editor;
  readonly notice = signal<string>();
  /** Whether the picture is of some other text than the editor's. */
  readonly stale = computed(() => this.runner.shownSource.value !== this.editor.source.value);
  abstract readonly settings: ReadonlySignal<Settings>;
  readonly #stopShowing: () => void;
  #ranSource: string | undefined;

  constructor(options?: EditorOptions) {
    this.editor = new Editor(
      {
        onRun: () => this.run(),
        onEdit: (source) => this.edited(source),
        onValid: (isTyping) => this.#follow(isTyping),
        onFailure: (error) => {
          if (error instanceof EngineFault) this.runner.fail(error);
          else this.notice.value = error.message;
        },
      },
      options,
    );
    this.#stopShowing = effect(() => {
      // The last run's chips stay while the user types, or they would blink before each new run.
      if (this.stale.value && this.editor.source.value !== this.editor.restingSource.value) return;
      const { scene, evidence } = this.stale.value ? {} : this.playhead;
      this.editor.show(scene?.value, evidence?.value);
    });
  }

  run(step?: number): void {
    this.#ranSource = this.editor.source.peek();
    void this.runner.start(this.#ranSource, this.settings.peek(), step);
  }

  /** Runs the text, unless the latest run is of it. A paused playhead stays at its step, or at the end. */
  catchUp(): void {
    if (this.#ranSource === this.editor.source.peek()) return;
    this.run(this.playhead.restingPlace());
  }

  /** A paused playhead's step goes with the link. */
  async link(page = location.href, source = this.editor.source.peek()): Promise<string> {
    const { playing, step } = this.playhead;
    const shared = { source, settings: this.settings.peek() };
    const fragment = await encodeLink(playing.peek() || this.stale.peek() ? shared : { ...shared, step: step.peek() });
    return new URL(fragment, page).href;
  }

  destroy(): void {
    this.#stopShowing();
    this.runner.destroy();
    this.playhead.destroy();
    this.editor.destroy();
  }

  /** The picture follows each keystroke where runs are short, and otherwise each pause. */
  #follow(isTyping: boolean): void {
    const isHeavy = this.runner.active.peek() || this.playhead.steps.peek() > MOST_STEPS_WHILE_TYPING;
    if (this.settings.peek().mode !== "simulated" || (isTyping && isHeavy)) return;
    this.runner.quietly(() => this.catchUp());
  }

  /** The user changed the text. */
  protected abstract edited(source: string): void;
}
