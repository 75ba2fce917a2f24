/** Versioned entries in the browser's local storage. */

import * as v from "valibot";

/** Storage may be forbidden or full, and another version's entries may not parse. All of that gives undefined. */
export function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export const read = <Format extends v.GenericSchema>(key: string, format: Format) =>
  attempt(() => v.parse(format, JSON.parse(localStorage.getItem(key) ?? "")));

/** Gives whether it could be saved. */
export const write = (key: string, value: object) =>
  attempt(() => {
    localStorage.setItem(key, JSON.stringify({ version: 1, ...value }));
    return true;
  }) ?? false;
