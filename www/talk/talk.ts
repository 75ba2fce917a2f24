/** A talk in progress: the deck, the slide that is up, and that slide's widget. */

import { batch, computed, signal } from "@preact/signals";
import { make } from "../widget/dom.ts";
import type { CoroScopeElement } from "../widget/element.ts";
import { ATTRIBUTES } from "../widget/options.ts";
import { type Change, Changes } from "./changes.ts";
import { type Deck, parseDeck, rewritten, type Slide } from "./deck.ts";
import { optionsIn, withStops } from "./fence.ts";

const MOST_DISCARDED = 20;

export class Talk {
  readonly deck = signal<Deck>();
  readonly index = signal(0);
  readonly slide = computed(() => this.deck.value?.slides[this.index.value]);
  readonly widget = signal<CoroScopeElement>();
  readonly step = signal(0);
  readonly stops = signal<number[]>([]);
  readonly blank = signal(false);
  /** A new object for each message, so that the same words show again. */
  readonly message = signal<{ text: string; isProblem?: boolean }>();
  readonly changes = new Changes();
  /** Key presses wait their turn while the engine loads. */
  #moves: Promise<unknown> = Promise.resolve();

  /** Throws an error whose message is for the user. */
  open(name: string, markdown: string, index = 0): void {
    const deck = parseDeck(name, markdown);
    if (deck.slides.length === 0) throw new Error(`${name} has no slides: it needs a heading or a kotlin fence.`);
    this.changes.know(deck);
    batch(() => {
      this.deck.value = deck;
      this.show(Math.min(index, deck.slides.length - 1));
    });
  }

  show(index: number): void {
    const slide = this.deck.peek()?.slides[index];
    if (!slide) return;
    batch(() => {
      this.index.value = index;
      this.step.value = 0;
      this.widget.value = this.#widgetFor(slide);
    });
  }

  next(): void {
    this.#queue(async (widget) => (await widget?.next()) || this.#leave(widget, 1));
  }

  previous(): void {
    this.#queue(async (widget) => {
      if ((await widget?.previous()) || !this.#leave(widget, -1)) return;
      await this.widget.peek()?.seek(this.stops.peek().at(-1) ?? Infinity);
    });
  }

  /** Whatever the stops are. */
  stepBy(steps: number): void {
    this.#queue((widget) => widget?.seek(Math.max(widget.step + steps, Math.min(widget.step, 0))));
  }

  toggleStop(): void {
    this.#queue((widget) => {
      if (!widget || widget.step <= 0) return this.say("Go to a step first, and then mark it.");
      const others = this.stops.peek().filter((stop) => stop !== widget.step);
      const adds = others.length === this.stops.peek().length;
      const stops = adds ? [...others, widget.step].sort((a, b) => a - b) : others;
      this.stops.value = stops;
      widget.setAttribute("stops", stops.join(" "));
      this.say(
        adds
          ? `Step ${widget.step} is a stop. Shift+→ takes single steps.`
          : `Step ${widget.step} is no longer a stop.`,
      );
      this.#keep({ stops });
    });
  }

  /** Each call brings back an earlier edit. The present one goes to the back of the line. */
  undoReset(): void {
    const [slide, widget] = [this.slide.peek(), this.widget.peek()];
    const { source, discarded = [] } = slide ? this.changes.of(slide) : {};
    const restored = discarded.at(-1);
    if (!widget || restored === undefined) {
      this.say("No edit of this slide has been reset.");
      return;
    }
    widget.source = restored;
    this.#keep({ source: restored, discarded: [...(source === undefined ? [] : [source]), ...discarded.slice(0, -1)] });
  }

  /** With the speaker's edits and stops. */
  markdown(): string {
    const deck = this.deck.peek();
    if (!deck) return "";
    return rewritten(deck, (slide) => {
      const { source, stops } = this.changes.of(slide);
      if (!slide.snippet || (source === undefined && !stops)) return undefined;
      const { info, code } = slide.snippet;
      return { info: stops ? withStops(info, stops) : info, code: source ?? code };
    });
  }

  say(text: string): void {
    this.message.value = { text };
  }

  complain(text: string): void {
    this.message.value = { text, isProblem: true };
  }

  #queue(move: (widget: CoroScopeElement | undefined) => unknown): void {
    this.#moves = this.#moves
      .then(() => move(this.widget.peek()))
      .catch((error: Error) => this.complain(error.message));
  }

  /** Gives whether there was a slide to go to. */
  #leave(widget: CoroScopeElement | undefined, by: number): boolean {
    const index = this.index.peek() + by;
    if (widget !== this.widget.peek() || !this.deck.peek()?.slides[index]) return false;
    this.show(index);
    return true;
  }

  #keep(part: Partial<Change>): void {
    const slide = this.slide.peek();
    const warned = this.changes.unsaved.size > 0;
    if (slide && !this.changes.update(slide, part) && !warned) {
      this.complain("This browser is not saving your changes. Press D to download the deck with them.");
    }
  }

  #widgetFor(slide: Slide): CoroScopeElement | undefined {
    this.stops.value = [];
    if (!slide.snippet) return undefined;
    const { source, stops } = this.changes.of(slide);
    const options = optionsIn(slide.snippet.info);
    options.set("layout", "slide").set("height", "100%").delete("playground");
    if (stops) options.set("stops", stops.join(" "));
    const widget = make("coro-scope", "");
    for (const [name, value] of options) if (ATTRIBUTES.includes(name)) widget.setAttribute(name, value);
    this.stops.value = (options.get("stops")?.match(/\d+/g) ?? []).map(Number).sort((a, b) => a - b);
    widget.fill({ text: slide.snippet.code, dependencies: [] });
    const original = widget.source;
    if (source !== undefined) widget.source = source;

    widget.addEventListener("coroscope-step", ({ detail }) => {
      if (widget === this.widget.peek()) this.step.value = detail.step;
    });
    widget.addEventListener("coroscope-edit", ({ detail: { source } }) =>
      this.#keep({ source: source === original ? undefined : source }),
    );
    widget.addEventListener("coroscope-reset", ({ detail }) => {
      this.say("Back to the deck’s code. U brings your edit back.");
      const discarded = [...this.changes.of(slide).discarded, detail.discarded].slice(-MOST_DISCARDED);
      this.#keep({ source: undefined, discarded });
    });
    return widget;
  }
}
