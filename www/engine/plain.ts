/** The wasm build without threads. It is fetched and compiled once, whoever instantiates it. */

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

/** Instantiates it on the calling thread, and gives its exports, `Playback` among them. */
export async function loadPlainModule() {
  const [bindings, module] = await Promise.all([import("./generated/plain/coroscope.js"), compiledPlainModule()]);
  bindings.initSync({ module });
  bindings.keepPanics();
  return bindings;
}
