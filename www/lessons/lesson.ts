/** A lesson is a Kotlin file whose `//?` comments hold its question and its notes. docs/playground.md has the format. */

import type { RunResult } from "../engine/index.ts";
import type { Action } from "../store/trace.ts";

export interface Note {
  /** It belongs to the first step in which `action` happens at `line`. */
  line: number;
  action: Action;
  text: string;
}

/** A lesson that is solved by being the scheduler. */
export interface Puzzle {
  goal: string;
  /** `deadlock`, or the lines to print as JSON. */
  wins: string;
  /** For whoever has solved it. */
  moral: string;
}

export interface Lesson {
  id: string;
  question: string;
  /** Without the `//?` comments. */
  source: string;
  notes: Note[];
  puzzle?: Puzzle;
}

export function parseLesson(path: string, file: string): Lesson {
  const [first = "", ...rest] = file.trimEnd().split(/\r?\n/);
  const code: string[] = [];
  const notes: Note[] = [];
  const puzzle: Puzzle = { goal: "", wins: "", moral: "" };
  for (const line of rest) {
    const [, action, text] = /^\s*\/\/\? (\w+): (.*)$/.exec(line) ?? [];
    if (action && text && action in puzzle) puzzle[action as keyof Puzzle] = text;
    else if (action && text) notes.push({ line: code.length, action: action as Action, text });
    else code.push(line);
  }
  const id = path.replace(/^.*\/\d+-|\.kt$/g, "");
  return { id, question: first.replace("//? ", ""), source: code.join("\n"), notes, ...(puzzle.goal && { puzzle }) };
}

/** Only the order of the threads counts, so a schedule that cancels a coroutine is no solution. */
export function isSolution({ wins }: Puzzle, { status, stdout }: RunResult, schedule: string): boolean {
  if (/-\d+c/.test(schedule)) return false;
  if (wins === "deadlock") return status === "deadlock";
  return status === "finished" && stdout === `${(JSON.parse(wins) as string[]).join("\n")}\n`;
}
