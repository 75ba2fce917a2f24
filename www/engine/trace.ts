/** The trace of a result. Making an object of each event takes longer than the run, so that waits until one is read. */

import { loadPlainModule } from "./plain.ts";
import type { Trace } from "./types.ts";

export async function traceOf(packed: Uint8Array[]): Promise<Trace> {
  const { partAsJson } = await loadPlainModule();
  let whole: Trace | undefined;
  const unpack = (): Trace => {
    const parts: Trace[] = packed.splice(0).map((part) => JSON.parse(partAsJson(part)));
    return {
      events: parts.flatMap((part) => part.events),
      texts: parts.flatMap((part) => part.texts),
      details: parts.flatMap((part) => part.details),
      truncated: parts.some((part) => part.truncated),
    };
  };
  const field = (name: keyof Trace): PropertyDescriptor => ({
    enumerable: true,
    get() {
      whole ??= unpack();
      return whole[name];
    },
    set(value) {
      whole = { ...(whole ?? unpack()), [name]: value };
    },
  });
  const names = ["events", "texts", "details", "truncated"] as const;
  return Object.defineProperties({} as Trace, Object.fromEntries(names.map((name) => [name, field(name)])));
}
