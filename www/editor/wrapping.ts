/** Long lines wrap, and their further rows hang beyond the line's own indentation. */

import type { Range } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { BREAKS, hangOf } from "./line-breaks.ts";

const BREAK = Decoration.mark({ class: "may-break" });
const MOST_SEARCHED = 500;

function wrappingMarks({ state: { doc }, viewport }: EditorView) {
  const marks: Range<Decoration>[] = [];
  for (let position = viewport.from; position <= viewport.to; ) {
    const { from, to, text } = doc.lineAt(position);
    marks.push(Decoration.line({ attributes: { style: `--hang: ${hangOf(text)}ch` } }).range(from));
    for (const { index } of text.slice(0, MOST_SEARCHED).matchAll(BREAKS))
      marks.push(BREAK.range(from + index, from + index + 1));
    position = to + 1;
  }
  return Decoration.set(marks);
}

export const wrapping = [EditorView.lineWrapping, EditorView.decorations.of(wrappingMarks)];
