/** The public module, built as dist/coroscope.js. It runs in browsers and in Node, and in a page defines `<coro-scope>`. */

import type { Diagnostic, Exploration, ExploreOptions, RunOptions, RunResult } from "./engine/index.ts";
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
export { CoroScopeElement, type CoroScopeEvents } from "./widget/element.ts";
export { RevealCoroscope } from "./widget/reveal.ts";
export { upgrade };

// A page with widgets pays for the engine only when it uses one.
const engine = () => import("./engine/index.ts");

/** Rejects only for bad options, a callback that throws, or a failure of Coroscope itself. */
export async function run(source: string, options?: RunOptions): Promise<RunResult> {
  return (await engine()).run(source, options);
}

export async function check(source: string): Promise<Diagnostic[]> {
  return (await engine()).check(source);
}

export async function explore(source: string, options?: ExploreOptions): Promise<Exploration> {
  return (await engine()).explore(source, options);
}

if (globalThis.customElements) {
  // The playground lies beside this file, unless a bundler has moved it.
  defineElement(/^(.*\/)coroscope\.js(\?.*)?$/.exec(import.meta.url)?.[1]?.concat("index.html"));
  for (const script of document.querySelectorAll<HTMLElement>("script[type=module][data-selector]")) {
    upgrade(script.dataset.selector ?? "", script);
  }
}
