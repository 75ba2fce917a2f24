/** Turns a page's ordinary code blocks into widgets. */

import { adopt, make } from "./dom.ts";
import { readMarkup } from "./markup.ts";
import { ATTRIBUTES } from "./options.ts";

const BARE_BLOCK = ":host{padding:0!important;border:0!important;background:none!important}::slotted(*){margin:0}";

const upgraded = new WeakSet<Element>();

function upgradeBlock(match: HTMLElement, defaults: Element | undefined): void {
  const block = match.closest("pre") ?? match;
  for (let outer: Element | null = block; outer; outer = outer.parentElement) if (upgraded.has(outer)) return;
  if (block.closest("coro-scope") || block.querySelector("coro-scope")) return;
  const markup = readMarkup(block);
  if (!markup.text) return;
  upgraded.add(block);

  const widget = make("coro-scope", "");
  const holders = [match, block, ...block.querySelectorAll("pre, code"), defaults];
  for (const name of ATTRIBUTES) {
    const values = holders.map((holder) => holder?.getAttribute(name) ?? holder?.getAttribute(`data-${name}`));
    const value = values.find((value) => typeof value === "string");
    if (value !== undefined) widget.setAttribute(name, value);
  }
  widget.fill(markup);

  // A framework that hydrates the page counts a block's siblings, and tabs show or hide the block itself.
  if (block.matches("div")) {
    widget.slot = "coroscope";
    const root = block.attachShadow({ mode: "open" });
    adopt(root, BARE_BLOCK);
    root.append(Object.assign(make("slot", ""), { name: widget.slot }));
    block.append(widget);
  } else {
    block.style.setProperty("display", "none", "important");
    block.after(widget);
  }
}

/** Blocks that arrive later are upgraded too. `defaults` is an element whose attributes count for all of them. */
export function upgrade(selector: string, defaults?: Element): void {
  const sweep = () => {
    // While the page is being parsed, a block may have only the start of its text.
    if (document.readyState === "loading") return;
    for (const match of document.querySelectorAll<HTMLElement>(selector)) upgradeBlock(match, defaults);
  };
  sweep();
  document.addEventListener("readystatechange", sweep);
  new MutationObserver(sweep).observe(document, { childList: true, subtree: true });
}
