/** Tells a dark page from a light one by the colour of its text, however the site switches between them. */

import { make } from "./dom.ts";

/** Gives an element that must inherit the page's colour. frame.css makes it report each change. */
export function themeProbe(report: (dark: boolean) => void) {
  const element = make("i", "probe");
  const read = () => {
    const lightness = /^oklab\(([\d.]+)/.exec(getComputedStyle(element).outlineColor)?.[1];
    if (lightness) report(Number(lightness) > 0.6);
  };
  element.addEventListener("transitionend", read);
  // Nothing makes a transition while it is hidden.
  new ResizeObserver(read).observe(element);
  return { element, read };
}
