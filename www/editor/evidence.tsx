/** At the step of a race or a deadlock, what each party did, under the line where it did it. */

import { StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import type { Finding } from "../store/trace.ts";
import { Phrases } from "../views/caption.tsx";
import { ViewWidget } from "../views/codemirror.ts";
import { Doer } from "../views/parts.tsx";

export const setEvidence = StateEffect.define<Finding | undefined>();

function decorate({ mistake, parts }: Finding, doc: Text) {
  const widgets = parts.flatMap((part, index) => {
    if (part.line < 1 || part.line > doc.lines) return [];
    const widget = new ViewWidget(JSON.stringify([index, part]), "div", `evidence ${mistake}`, () => (
      <>
        {mistake !== "deadlock" && <span class="order">{index + 1}. </span>}
        <Doer part={part} /> <Phrases phrases={part.deed} />
      </>
    ));
    return Decoration.widget({ widget, block: true, side: index + 1 }).range(doc.line(part.line).to);
  });
  return Decoration.set(widgets, true);
}

export const evidence = StateField.define({
  create: () => Decoration.none,
  update(value, { effects, changes, newDoc }) {
    const effect = effects.find((effect) => effect.is(setEvidence));
    if (effect?.value) return decorate(effect.value, newDoc);
    return effect ? Decoration.none : value.map(changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
