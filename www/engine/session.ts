import type { Diagnostic, Status, Stream } from "./types.ts";

/** What the wasm module needs to start a run. */
export interface Request {
  source: string;
  fileName: string;
  seed: number;
  cores?: number;
  debug: boolean;
  keepTrace: boolean;
  streamTrace: boolean;
}

export interface End {
  status: Status;
  reason: string;
  exitCode: number;
  diagnostics: Diagnostic[];
  /** As JSON. */
  trace?: string;
}

/** What a run did since it was last asked. */
export interface Progress {
  output: { stream: Stream; text: string }[];
  tracePart?: Uint8Array;
  /** How many events `tracePart` holds. */
  events: number;
  end?: End;
}

/** A started run, of either mode. */
export interface Session {
  /** Lets it run for some milliseconds. Not to be called after an `end`, which frees the run. */
  next(): Promise<Progress>;
  /** Makes it end soon; `next` must still be called until it does. */
  stop(): void;
}
