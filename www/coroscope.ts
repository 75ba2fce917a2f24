/** The public module, built as dist/coroscope.js. It runs in browsers and in Node, and in a page defines `<coro-scope>`. */

import { defineElement } from "./widget/element.ts";
import { upgrade } from "./widget/upgrade.ts";

export type {
  Diagnostic,
  Exploration,
  ExploreOptions,
  Mode,
  Outcome,
  RunOptions,
  RunResult,
  Status,
  Trace,
} from "./engine/index.ts";
export { check, explore, run } from "./engine/index.ts";
export { CoroScopeElement, type CoroScopeEvents } from "./widget/element.ts";
export { RevealCoroscope } from "./widget/reveal.ts";
export { upgrade };

if (globalThis.customElements) {
  // The playground lies beside this file, unless a bundler has moved it.
  defineElement(/^(.*\/)coroscope\.js(\?.*)?$/.exec(import.meta.url)?.[1]?.concat("index.html"));
  for (const script of document.querySelectorAll<HTMLElement>("script[type=module][data-selector]")) {
    upgrade(script.dataset.selector ?? "", script);
  }
}
