/** What a speaker changes in a deck. Each slide has its own entry, which outlives changes to the other slides. */

import * as v from "valibot";
import { read, write } from "../store/storage.ts";
import type { Deck, Slide } from "./deck.ts";
import { optionsIn } from "./fence.ts";

const StoredChanges = v.object({
  version: v.literal(1),
  source: v.optional(v.string()),
  stops: v.optional(v.array(v.number())),
  /** Edits that Reset took away, the latest last. */
  discarded: v.array(v.string()),
});

export type Change = Omit<v.InferOutput<typeof StoredChanges>, "version">;

/** FNV-1a. `crypto.subtle` is missing on a page served over plain HTTP. */
function digest(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

export class Changes {
  /** Those that the browser refused to store. */
  readonly unsaved = new Map<string, Change>();
  readonly #keys = new WeakMap<Slide, string>();

  know({ name, slides }: Deck): void {
    const seen = new Map<string, number>();
    for (const slide of slides) {
      const { code, info = "" } = slide.snippet ?? {};
      const key = digest(JSON.stringify([name, slide.title, code, optionsIn(info).get("stops")]));
      const repeats = seen.get(key) ?? 0;
      seen.set(key, repeats + 1);
      this.#keys.set(slide, `coroscope.slide.${key}.${repeats}`);
    }
  }

  of(slide: Slide): Change {
    const key = this.#keys.get(slide) ?? "";
    return this.unsaved.get(key) ?? read(key, StoredChanges) ?? { discarded: [] };
  }

  /** Gives whether it was stored. */
  update(slide: Slide, part: Partial<Change>): boolean {
    const [key, change] = [this.#keys.get(slide) ?? "", { ...this.of(slide), ...part }];
    const saved = write(key, change);
    if (saved) this.unsaved.delete(key);
    else this.unsaved.set(key, change);
    return saved;
  }
}
