/** The vocabulary of `run`, `check` and `explore`. docs/api.md explains it. */

import type { Diagnostic, Exploration, Fork, Status } from "./generated/plain/coroscope.js";

export type {
  Analysis,
  Completion,
  Completions,
  Description,
  Diagnostic,
  Edit,
  Exploration,
  Fix,
  Fork,
  Hover,
  Outcome,
  Status,
  Way,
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

export interface SnippetOptions {
  cores?: number;
  /** As `-Dkotlinx.coroutines.debug`. */
  debug?: boolean;
  fileName?: string;
}

export interface ExploreOptions extends SnippetOptions {
  /** Real milliseconds of searching. 5,000 by default; `Infinity` for no limit. */
  budgetMs?: number;
  /** Aborting it ends the search, which then gives what it has found. */
  signal?: AbortSignal;
  /** Takes all that has been found so far, several times a second and at the end. */
  onProgress?(found: Exploration): void;
}

export interface RunOptions extends SnippetOptions {
  mode?: Mode;
  seed?: number;
  /** One that `explore` gave. It takes the place of the seed. */
  schedule?: string;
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
  /** In a traced run that follows a schedule: takes the moments at which it could have gone another way. */
  onForks?(forks: Fork[]): void;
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
