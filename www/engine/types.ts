/** The vocabulary of `run` and `check`. docs/api.md explains it. */

import type { Diagnostic, Status } from "./generated/plain/coroscope.js";

export type {
  Analysis,
  Completion,
  Completions,
  Description,
  Diagnostic,
  Edit,
  Fix,
  Hover,
  Status,
} from "./generated/plain/coroscope.js";

export type Mode = "simulated" | "live";
export type Stream = "stdout" | "stderr";

/** Holds back a simulated run that may never end. Each resumption grants the same allowance again. */
export interface Pause {
  /** Real milliseconds. */
  afterMs: number;
  afterEvents?: number;
  /** The run waits until `resume` is called or its signal aborts. */
  onPause(resume: () => void): void;
}

export interface RunOptions {
  mode?: Mode;
  seed?: number;
  cores?: number;
  /** As `-Dkotlinx.coroutines.debug`. */
  debug?: boolean;
  fileName?: string;
  /** Whether the result holds the trace. */
  trace?: boolean;
  /** Real milliseconds, not counting pauses. 30,000 by default; `Infinity` for no limit. */
  timeLimitMs?: number;
  pause?: Pause;
  /** Aborting it stops the run, whose result then has the status `stopped`. */
  signal?: AbortSignal;
  onOutput?(text: string, stream: Stream): void;
  /** Takes the trace piece by piece while the run goes on, as bytes for `Playback.append`. */
  onTracePart?(part: Uint8Array): void;
}

/** What `coroscope run --trace` writes. */
export interface Trace {
  events: { time: number; thread: number; line: number; what: string | Record<string, unknown> }[];
  texts: string[];
  details: { after: number; thread: number; trails: boolean; fact: Record<string, unknown> }[];
  truncated: boolean;
}

export interface RunResult {
  status: Status;
  /** The mode that was really used. */
  mode: Mode;
  /** Why a run that was asked to be live was simulated. */
  whyNotLive?: string;
  /** One sentence on why the run ended. */
  reason: string;
  /** The JVM's, where it would have exited: the status is `finished` or `crashed`. */
  exitCode?: number;
  stdout: string;
  stderr: string;
  diagnostics: Diagnostic[];
  trace?: Trace;
}
