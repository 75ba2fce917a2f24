/** A lesson is a Kotlin file whose `//?` comments hold its question and its notes. docs/playground.md has the format. */

import type { Action } from "../store/trace.ts";

export interface Note {
  /** It belongs to the first step in which `action` happens at `line`. */
  line: number;
  action: Action;
  text: string;
}

export interface Lesson {
  id: string;
  question: string;
  /** Without the `//?` comments. */
  source: string;
  notes: Note[];
}

export function parseLesson(path: string, file: string): Lesson {
  const [first = "", ...rest] = file.trimEnd().split(/\r?\n/);
  const code: string[] = [];
  const notes: Note[] = [];
  for (const line of rest) {
    const [, action, text] = /^\s*\/\/\? (\w+): (.*)$/.exec(line) ?? [];
    if (action && text) notes.push({ line: code.length, action: action as Action, text });
    else code.push(line);
  }
  const id = path.replace(/^.*\/\d+-|\.kt$/g, "");
  return { id, question: first.replace("//? ", ""), source: code.join("\n"), notes };
}
