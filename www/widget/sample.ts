/** Keeps the reader's caret and edits inside a listing's sample, and hides or dims the lines around it. */

import { indentService } from "@codemirror/language";
import {
  type ChangeSet,
  EditorSelection,
  EditorState,
  type Extension,
  type Range,
  StateEffect,
  type Text,
  type Transaction,
  type TransactionSpec,
} from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { clamp } from "../views/format.ts";
import { type Listing, type Margins, marked, surroundings } from "./listing.ts";

/** What lies inside some margins. Their number of lines is fixed for a listing. */
const within = (doc: Text, { above, below }: Margins) => ({
  from: doc.line(above.length + 1).from,
  to: doc.line(doc.lines - below.length).to,
});

export const sampleRange = (doc: Text, listing: Listing) => within(doc, surroundings(listing));

function decorate(doc: Text, listing: Listing, unfolded: boolean) {
  const sample = sampleRange(doc, listing);
  const shown = unfolded ? within(doc, listing.hidden) : sample;
  const hide = Decoration.replace({ block: true });
  const marks: Range<Decoration>[] = [];
  if (shown.from > 0) marks.push(hide.range(0, shown.from - 1));
  if (shown.to < doc.length) marks.push(hide.range(shown.to + 1, doc.length));
  for (let at = shown.from; unfolded && at <= shown.to; at = doc.lineAt(at).to + 1) {
    marks.push(Decoration.line({ class: at < sample.from || at > sample.to ? "outside" : "inside" }).range(at));
  }
  return Decoration.set(marks, true);
}

/** By the sample's own brackets: it has lost the indentation of the code around it. */
function indentation(listing: Listing): Extension {
  return indentService.of((context, position) => {
    const { doc } = context.state;
    const before = doc.sliceString(sampleRange(doc, listing).from, position);
    const closes = /^\s*[)}]/.test(context.textAfterPos(position)) ? 1 : 0;
    return Math.max(0, before.split(/[({]/).length - before.split(/[)}]/).length - closes) * context.unit;
  });
}

/** The edit cut to the sample, if it strays. An input method may replace a little more than what was selected. */
function clipped({ changes, startState }: Transaction, listing: Listing): TransactionSpec[] | undefined {
  const allowed = sampleRange(startState.doc, listing);
  const kept: TransactionSpec[] = [];
  let strays = false;
  changes.iterChanges((start, end, _from, _to, insert) => {
    const [from, to] = [Math.max(start, allowed.from), Math.min(end, allowed.to)];
    strays ||= from !== start || to !== end;
    const anchor = from + insert.length + Math.max(0, startState.selection.main.to - to);
    if (from <= to) kept.push({ changes: { from, to, insert }, selection: { anchor } });
  });
  return strays ? kept.slice(0, 1) : undefined;
}

function changed(listing: Listing, doc: Text, changes: ChangeSet): Listing {
  const text = changes.apply(doc);
  const linesIn = ({ from, to }: { from: number; to: number }) =>
    [text.lineAt(changes.mapPos(from, -1)).number - 1, text.lineAt(changes.mapPos(to, 1)).number] as const;
  const [[start, end], [first, last]] = [linesIn(sampleRange(doc, listing)), linesIn(within(doc, listing.hidden))];
  const lines = text.toJSON();
  return {
    ...listing,
    sample: lines.slice(start, end).join("\n"),
    written: marked({ above: lines.slice(0, start), below: lines.slice(end, last) }, listing.indent),
    folded: { above: lines.slice(first, start), below: lines.slice(end, last) },
    hidden: { above: lines.slice(0, first), below: lines.slice(last) },
  };
}

const fixed = StateEffect.define<Listing>();

/** A quick fix may need the lines around the sample, as an import does. `onFix` then gets the listing that it makes. */
export function confinedTo(listing: Listing, unfolded: boolean, onFix: (listing: Listing) => void): Extension {
  const { above, below } = surroundings(listing);
  if (above.length + below.length === 0) return [];
  return [
    EditorView.decorations.compute(["doc"], ({ doc }) => decorate(doc, listing, unfolded)),
    listing.indent ? indentation(listing) : [],
    EditorView.updateListener.of(({ transactions }) => {
      for (const effect of transactions.flatMap(({ effects }) => effects)) if (effect.is(fixed)) onFix(effect.value);
    }),
    EditorState.transactionFilter.of((transaction) => {
      const edit = clipped(transaction, listing);
      if (edit && transaction.isUserEvent("input.fix")) {
        return { effects: fixed.of(changed(listing, transaction.startState.doc, transaction.changes)) };
      }
      if (edit) return edit;
      const { from, to } = sampleRange(transaction.newDoc, listing);
      const { ranges, mainIndex } = transaction.newSelection;
      if (ranges.every((range) => range.from >= from && range.to <= to)) return transaction;
      const kept = ranges.map(({ anchor, head }) =>
        EditorSelection.range(clamp(anchor, from, to), clamp(head, from, to)),
      );
      return [transaction, { selection: EditorSelection.create(kept, mainIndex), sequential: true }];
    }),
  ];
}
