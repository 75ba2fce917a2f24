/** Long lines wrap, and their further rows hang beyond the line's own indentation. */

import { countColumn, type Range } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

const HANG = 2;
/** Deeper indentation would leave a narrow editor no room. */
const MOST_COLUMNS = 18;

/** A browser would rather cut a name in two than break a chain of calls. */
const BREAKS = /(?<=[\w)}])\.(?=[a-z])|(?<=\w\()\w/g;
const BREAK = Decoration.mark({ class: "may-break" });
const MOST_SEARCHED = 500;

function wrappingMarks({ state: { doc }, viewport }: EditorView) {
  const marks: Range<Decoration>[] = [];
  for (let position = viewport.from; position <= viewport.to; ) {
    const { from, to, text } = doc.lineAt(position);
    const columns = Math.min(countColumn(text, 4, Math.max(0, text.search(/\S/))) + HANG, MOST_COLUMNS);
    marks.push(Decoration.line({ attributes: { style: `--hang: ${columns}ch` } }).range(from));
    for (const { index } of text.slice(0, MOST_SEARCHED).matchAll(BREAKS))
      marks.push(BREAK.range(from + index, from + index + 1));
    position = to + 1;
  }
  return Decoration.set(marks);
}

export const wrapping = [EditorView.lineWrapping, EditorView.decorations.of(wrappingMarks)];
