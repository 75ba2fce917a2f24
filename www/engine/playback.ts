/** Playbacks live in the page's own instance, and are asked in the middle of drawing, where nothing may throw. */

import { EngineFault } from "./fault.ts";
import type { Playback } from "./generated/plain/coroscope.js";
import type { loadPlainModule } from "./plain.ts";

type Bindings = Awaited<ReturnType<typeof loadPlainModule>>;

/** All playbacks that were made in one instance fail together. */
let instance: { fault?: EngineFault } = {};

/**
 * After a trap the instance is replaced. Each call of its playbacks then gives undefined, as if there were no playback,
 * and tells `onFault` once the caller has returned.
 */
export function newPlayback(bindings: Bindings, onFault: (fault: EngineFault) => void): Playback {
  const own = instance;
  const guarded = <T>(call: () => T): T | undefined => {
    try {
      if (!own.fault) return call();
    } catch (trap) {
      own.fault = new EngineFault(String(trap));
      instance = {};
      bindings.__wbg_reset_state();
    }
    const { fault } = own;
    queueMicrotask(() => onFault(fault));
    return undefined;
  };
  const playback = guarded(() => new bindings.Playback());
  const method =
    (name: keyof Playback) =>
    (...values: unknown[]) =>
      guarded(() => playback && Reflect.apply(playback[name], playback, values));
  return new Proxy({} as Playback, { get: (_, name: keyof Playback) => method(name) });
}
