/** The reveal.js plug-in. Each of a widget's waypoints after the first is an empty fragment that follows it. */

import { make } from "./dom.ts";
import type { CoroScopeElement } from "./element.ts";

/** The part of reveal.js that is used. */
export interface RevealDeck {
  getSlidesElement(): HTMLElement | null;
  getCurrentSlide(): HTMLElement | undefined;
  isReady(): boolean;
  navigateFragment(index: number): unknown;
  on(event: string, listener: () => void): void;
}

const indexOf = (fragment: HTMLElement | undefined) => Number(fragment?.dataset.fragmentIndex);

function link(deck: RevealDeck, widget: CoroScopeElement): void {
  const slide = widget.closest("section");
  const fragments: HTMLElement[] = [];
  const isShown = () => deck.isReady() && deck.getCurrentSlide() === slide;
  const visible = () => fragments.filter(({ classList }) => classList.contains("visible")).length;
  const reached = () => widget.waypoints.slice(1).filter((step) => step <= widget.step).length;

  /** An edit changes the number of steps, after reveal.js has numbered the slide's fragments. */
  const resize = (count: number) => {
    const [first, last, added] = [indexOf(fragments[0]), indexOf(fragments.at(-1)), count - fragments.length];
    if (added === 0) return;
    for (const later of slide?.querySelectorAll<HTMLElement>(".fragment") ?? []) {
      if (indexOf(later) > last) later.dataset.fragmentIndex = String(indexOf(later) + added);
    }
    for (const spare of fragments.splice(count)) spare.remove();
    while (fragments.length < count) {
      const fragment = Object.assign(make("span", "fragment"), { hidden: true });
      if (first >= 0) fragment.dataset.fragmentIndex = String(first + fragments.length);
      (fragments.at(-1) ?? widget).after(fragment);
      fragments.push(fragment);
    }
  };

  widget.addEventListener("coroscope-step", () => {
    resize(widget.waypoints.length - 1);
    if (isShown() && reached() !== visible()) deck.navigateFragment(indexOf(fragments[0]) + reached() - 1);
  });
  for (const event of ["ready", "slidechanged", "fragmentshown", "fragmenthidden"]) {
    deck.on(event, () => isShown() && reached() !== visible() && widget.seek(widget.waypoints[visible()] ?? 0));
  }
}

export const RevealCoroscope = {
  id: "coroscope",
  /** The deck waits for the runs, so that an address that names a fragment finds it. */
  async init(deck: RevealDeck): Promise<void> {
    // The Markdown plug-in has only just made its code blocks.
    await new Promise((upgraded) => setTimeout(upgraded));
    const widgets = [...(deck.getSlidesElement()?.querySelectorAll("coro-scope") ?? [])];
    for (const widget of widgets) {
      if (!widget.hasAttribute("layout")) widget.setAttribute("layout", "slide");
      widget.toggleAttribute("data-prevent-swipe", true);
    }
    const stepped = widgets.filter((widget) => !widget.hasAttribute("autoplay"));
    for (const widget of stepped) link(deck, widget);
    await Promise.all(stepped.map((widget) => widget.run()));
  },
};
