/** The wasm build without threads. It is fetched and compiled once, whoever instantiates it. */

import { __wbg_reset_state, initSync, mask, Playback, partAsJson } from "./generated/plain/coroscope.js";
import wasmUrl from "./generated/plain/coroscope_bg.wasm?url";
import { compileWasm } from "./platform.ts";

let compiled: Promise<WebAssembly.Module> | undefined;

export function compiledPlainModule(): Promise<WebAssembly.Module> {
  compiled ??= compileWasm(wasmUrl).catch((error) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}

/** Instantiates it on the calling thread, and gives the exports that the page uses. */
export async function loadPlainModule() {
  initSync({ module: await compiledPlainModule() });
  return { Playback, partAsJson, mask, __wbg_reset_state };
}
