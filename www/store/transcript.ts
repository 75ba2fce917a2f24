/** All that a run printed, both streams in one text. It goes on after a trace has been cut off. */

import { Text } from "@codemirror/state";
import type { Stream } from "../engine/index.ts";

/** A stretch of the text that one stream wrote. */
export interface Stretch {
  stream: Stream;
  from: number;
  to: number;
  /** Where it starts within its stream. */
  offset: number;
}

export class Transcript {
  text = Text.empty;
  readonly #stretches: Stretch[] = [];
  readonly #lengths = { stdout: 0, stderr: 0 };

  append(printed: string, stream: Stream): void {
    const from = this.text.length;
    this.text = this.text.append(Text.of(printed.split("\n")));
    const last = this.#stretches.at(-1);
    if (last?.stream === stream) last.to = this.text.length;
    else this.#stretches.push({ stream, from, to: this.text.length, offset: this.#lengths[stream] });
    this.#lengths[stream] += printed.length;
  }

  /** The stretches between two positions, cut to them. */
  between(from: number, to: number): Stretch[] {
    return this.#stretches
      .filter((stretch) => stretch.to > from && stretch.from < to)
      .map((stretch) => ({
        stream: stretch.stream,
        from: Math.max(stretch.from, from),
        to: Math.min(stretch.to, to),
        offset: stretch.offset + Math.max(0, from - stretch.from),
      }));
  }
}
