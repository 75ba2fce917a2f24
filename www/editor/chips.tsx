/** Each coroutine's chip at the line where it runs or waits, and the line of the current step. */

import { type Range, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass } from "@codemirror/view";
import type { Chips, Scene } from "../store/trace.ts";
import { formatCount, tint } from "../views/format.ts";
import { markFor, TokenMark } from "../views/token.tsx";
import { ViewWidget } from "./widget.ts";

const CHIP_HEIGHT = 19;
/** Longer lines leave no room for a name. */
const ROOMY_LINE = 34;
const NOTHING = { text: Decoration.none, gutter: RangeSet.empty as RangeSet<GutterMarker> };

function ChipRow({ chips: { tokens, total }, named }: { chips: Chips; named: boolean }) {
  const more = total - tokens.reduce((sum, token) => sum + token.count, 0);
  return (
    <span aria-hidden="true">
      {tokens.map((token) => {
        const mark = markFor(token, named && token.who.named ? Infinity : 0, CHIP_HEIGHT);
        return (
          <svg key={token.who.id} class="drawing" width={mark.width + 4} height={CHIP_HEIGHT + 7} aria-hidden="true">
            <TokenMark mark={mark} x={mark.width / 2 + 2} y={CHIP_HEIGHT / 2 + 3.5} />
          </svg>
        );
      })}
      {more > 0 && `+${formatCount(more)}`}
    </span>
  );
}

class LineMarker extends GutterMarker {
  constructor(className: string) {
    super();
    this.elementClass = className;
  }
}

function decorate(scene: Scene, doc: Text) {
  const marks: Range<Decoration>[] = [];
  let gutter = NOTHING.gutter;
  if (scene.line >= 1 && scene.line <= doc.lines) {
    const [className, { from }] = [`current-step ${tint(scene.subject?.colour)}`, doc.line(scene.line)];
    marks.push(Decoration.line({ class: className }).range(from));
    gutter = RangeSet.of(new LineMarker(className).range(from));
  }
  for (const chips of scene.chips.filter(({ line }) => line <= doc.lines)) {
    const line = doc.line(chips.line);
    const named = chips.tokens.length === 1 && line.length <= ROOMY_LINE;
    const key = JSON.stringify([named, chips.total, chips.tokens.map((token) => ({ ...token, timer: 0 }))]);
    const widget = new ViewWidget(key, "span", "chips", () => <ChipRow chips={chips} named={named} />);
    marks.push(Decoration.widget({ widget, side: 1 }).range(line.to));
  }
  return { text: Decoration.set(marks, true), gutter };
}

export const setScene = StateEffect.define<Scene | undefined>();

export const chips = StateField.define({
  create: () => NOTHING,
  update(value, { effects, docChanged, newDoc }) {
    const effect = effects.find((effect) => effect.is(setScene));
    if (effect?.value) return decorate(effect.value, newDoc);
    return effect || docChanged ? NOTHING : value;
  },
  provide: (field) => [
    EditorView.decorations.from(field, ({ text }) => text),
    gutterLineClass.from(field, ({ gutter }) => gutter),
  ],
});
