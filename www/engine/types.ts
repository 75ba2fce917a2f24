/** The vocabulary of `run` and `check`. docs/api.md explains it. */

export type Mode = "simulated" | "live";
export type Status = "finished" | "crashed" | "rejected" | "deadlock" | "limit" | "stopped";
export type Stream = "stdout" | "stderr";

/** Offsets count UTF-16 code units, as JavaScript strings do. */
export interface Edit {
  from: number;
  to: number;
  insert: string;
}

export interface Fix {
  title: string;
  edits: Edit[];
}

export interface Diagnostic {
  /** From 1. */
  line: number;
  /** From 1. */
  column: number;
  from: number;
  to: number;
  severity: "error" | "warning";
  message: string;
  hint?: string;
  fixes: Fix[];
}

/** All that an editor shows about a snippet. */
export interface Analysis {
  diagnostics: Diagnostic[];
  /** The lines that hold a suspension point. */
  suspensionLines: number[];
  /** In a snippet with no `main`: the first and last line of the statements that are wrapped in a coroutine. */
  wrapper?: { firstLine: number; lastLine: number };
}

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
  /** What `coroscope run` would exit with. */
  exitCode: number;
  stdout: string;
  stderr: string;
  diagnostics: Diagnostic[];
  trace?: Trace;
}
