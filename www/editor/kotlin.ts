/** Kotlin highlighting, in greyed colours: strong colour belongs to coroutines. */

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { kotlin as mode } from "@codemirror/legacy-modes/mode/clike";
import { highlightCode, tags } from "@lezer/highlight";
import { type ComponentChild, h } from "preact";
import { COROUTINE_CALLS } from "./coroutine-calls.ts";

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
