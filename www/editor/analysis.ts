/** What the front end knows about the text: problems, suspension points, and the wrapper of a snippet with no main. */

import { type Diagnostic as LintDiagnostic, setDiagnostics } from "@codemirror/lint";
import { RangeSet, StateEffect, StateField, type Text, type TransactionSpec } from "@codemirror/state";
import { Decoration, EditorView, type GutterMarker, gutter } from "@codemirror/view";
import { h } from "preact";
import type { Analysis, Diagnostic, Fix } from "../engine/index.ts";
import { ViewMarker, ViewWidget } from "../views/codemirror.ts";
import { Icon } from "../views/icon.tsx";

const WRAPPER = { opening: "MainScope().launch {", note: "  // implied", closing: "}" };

const setAnalysis = StateEffect.define<Analysis>();

/** A field that is made from each analysis, and follows the text until the next. */
function analysed<Value extends Decoration | GutterMarker>(make: (analysis: Analysis, doc: Text) => RangeSet<Value>) {
  return StateField.define<RangeSet<Value>>({
    create: () => RangeSet.empty,
    update(value, { effects, changes, newDoc }) {
      const analysis = effects.find((effect) => effect.is(setAnalysis))?.value;
      return analysis ? make(analysis, newDoc) : value.map(changes);
    },
  });
}

const lineOf = (doc: Text, line: number) => doc.line(Math.min(Math.max(line, 1), doc.lines));

const marker = new ViewMarker("suspension", "suspension-point", () =>
  h("span", { title: "Suspension point" }, h(Icon, { name: "suspension", size: 14 })),
);
const suspensionPoints = analysed(({ suspensionLines }, doc) =>
  RangeSet.of<GutterMarker>(
    [...new Set(suspensionLines)].map((line) => marker.range(lineOf(doc, line).from)),
    true,
  ),
);

const ghost = (text: string, side: number) =>
  Decoration.widget({ widget: new ViewWidget(text, "div", "ghost", () => text), block: true, side });

const wrapper = analysed(({ wrapper }, doc) =>
  Decoration.set(
    wrapper
      ? [
          ghost(WRAPPER.opening + WRAPPER.note, -1).range(lineOf(doc, wrapper.firstLine).from),
          ghost(WRAPPER.closing, 2).range(lineOf(doc, wrapper.lastLine).to),
        ]
      : [],
  ),
);

export const analysisMarks = [
  suspensionPoints,
  gutter({ class: "suspension-gutter", markers: (view) => view.state.field(suspensionPoints) }),
  wrapper,
  EditorView.decorations.from(wrapper),
];

export function applyFix(view: EditorView, fix: Fix): void {
  view.dispatch({ changes: fix.edits, userEvent: "input.fix", scrollIntoView: true });
  view.focus();
}

export const isError = ({ severity }: Diagnostic) => severity === "error";

/** The analysis must be of the view's present text. */
export function showAnalysis(view: EditorView, analysis: Analysis): void {
  underline(view, analysis.diagnostics, { effects: setAnalysis.of(analysis) });
}

export function underline(view: EditorView, diagnostics: Diagnostic[], ...more: TransactionSpec[]): void {
  const { doc, readOnly } = view.state;
  const lint = ({ from, to, severity, message, hint, fixes }: Diagnostic): LintDiagnostic => ({
    from: Math.min(from, doc.length),
    to: Math.min(to, doc.length),
    severity,
    message: hint ? `${message}\n${hint}` : message,
    // A fix's offsets hold only for the text that was analysed.
    actions: (readOnly ? [] : fixes).map((fix) => ({
      name: fix.title,
      apply: () => view.state.doc === doc && applyFix(view, fix),
    })),
  });
  view.dispatch(setDiagnostics(view.state, diagnostics.map(lint)), ...more);
}
