/** Kotlin highlighting, in greyed colours: strong colour belongs to coroutines. */

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { kotlin as mode } from "@codemirror/legacy-modes/mode/clike";
import { highlightCode, tags } from "@lezer/highlight";
import { type ComponentChild, h } from "preact";

/** The calls that start, move or suspend a coroutine stand out. */
const COROUTINE_CALLS =
  /^(launch|async|runBlocking|runTest|withContext|coroutineScope|supervisorScope|withTimeout(OrNull)?|produce|delay|yield|await(All)?|join(All)?|cancelAndJoin|suspend(Cancellable)?Coroutine)$/;

const language = StreamLanguage.define({
  ...mode,
  token(stream, state) {
    const style = mode.token(stream, state);
    return style === "variable" && COROUTINE_CALLS.test(stream.current()) && stream.match(/^\s*[({<]/, false)
      ? "strong"
      : style;
  },
});

const style = HighlightStyle.define([
  { tag: [tags.keyword, tags.atom, tags.meta], class: "syntax-keyword" },
  { tag: [tags.string, tags.number], class: "syntax-literal" },
  { tag: tags.comment, class: "syntax-comment" },
  { tag: tags.strong, class: "syntax-coroutine" },
]);

export const kotlin = [language, syntaxHighlighting(style)];

/** Code outside the editor, in its colours. */
export function highlighted(code: string): ComponentChild[] {
  const parts: ComponentChild[] = [];
  const add = (text: string, classes: string) => parts.push(classes ? h("span", { class: classes }, text) : text);
  highlightCode(code, language.parser.parse(code), style, add, () => parts.push("\n"));
  return parts;
}
