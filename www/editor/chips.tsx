/** Each coroutine's chip at the line where it runs or waits, and the line of the current step. */

import { countColumn, Prec, type Range, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, type GutterMarker, gutter, gutterLineClass } from "@codemirror/view";
import type { Chips, Scene, Token } from "../store/trace.ts";
import { ClassMarker, ViewMarker, ViewWidget } from "../views/codemirror.ts";
import { formatCount, tint } from "../views/format.ts";
import { dotFor, type Mark, markFor, TokenMark } from "../views/token.tsx";

const CHIP_HEIGHT = 19;
const CHIP_GAP = 4;
const COUNT_WIDTH = 30;
/** A line's padding, and the space between its text and its chips. */
const LINE_TRIM = 26;
const NO_MARKERS: RangeSet<GutterMarker> = RangeSet.empty;
const NOTHING = { text: Decoration.none, lineClass: NO_MARKERS, dots: NO_MARKERS };

/** A scene, and the room that there is for it in pixels. */
export interface Shown {
  scene: Scene;
  width: number;
  characterWidth: number;
}

function Chip({ mark }: { mark: Mark }) {
  return (
    <svg class="drawing" width={mark.width + CHIP_GAP} height={CHIP_HEIGHT + 7} aria-hidden="true">
      <TokenMark mark={mark} x={(mark.width + CHIP_GAP) / 2} y={CHIP_HEIGHT / 2 + 3.5} />
    </svg>
  );
}

const bare = (token: Token) => markFor(token, 0, CHIP_HEIGHT);
const keyOf = (marks: Mark[]) => JSON.stringify(marks.map((mark) => ({ ...mark, token: { ...mark.token, timer: 0 } })));

/** Chips never cover code. They lose their names, then one becomes a dot in the gutter, and then the rest are only counted. */
function arrange({ tokens, total }: Chips, room: number, subject: number | undefined) {
  const first = tokens.find(({ who }) => who.id === subject) ?? tokens[0];
  const choices = [
    { beside: tokens.map((token) => (token.who.named ? markFor(token, Infinity, CHIP_HEIGHT) : bare(token))) },
    { beside: tokens.map(bare) },
    { beside: tokens.filter((token) => token !== first).map(bare), dot: first },
    { beside: [], dot: first },
  ].map(({ beside, dot }) => ({
    beside,
    dot: dot && dotFor(dot, CHIP_HEIGHT),
    more: beside.reduce((left, mark) => left - mark.token.count, total - (dot?.count ?? 0)),
  }));
  const fitting = choices.find(
    ({ beside, more }) => beside.reduce((sum, mark) => sum + mark.width + CHIP_GAP, more && COUNT_WIDTH) <= room,
  );
  return fitting ?? { beside: [], dot: first && dotFor(first, CHIP_HEIGHT), more: 0 };
}

function decorate({ scene, width, characterWidth }: Shown, doc: Text): typeof NOTHING {
  const marks: Range<Decoration>[] = [];
  const dots: Range<GutterMarker>[] = [];
  let lineClass = NO_MARKERS;
  if (scene.line >= 1 && scene.line <= doc.lines) {
    const [className, { from }] = [`current-step ${tint(scene.subject?.colour)}`, doc.line(scene.line)];
    marks.push(Decoration.line({ class: className }).range(from));
    lineClass = RangeSet.of(new ClassMarker(className).range(from));
  }
  for (const chips of scene.chips.filter(({ line }) => line <= doc.lines)) {
    const line = doc.line(chips.line);
    const room = width - LINE_TRIM - countColumn(line.text, 4) * characterWidth;
    const { beside, dot, more } = arrange(chips, room, scene.subject?.id);
    if (dot) dots.push(new ViewMarker(keyOf([dot]), "gutter-chip", () => <Chip mark={dot} />).range(line.from));
    if (beside.length === 0 && more === 0) continue;
    const widget = new ViewWidget(keyOf(beside) + more, "span", "chips", () => (
      <span aria-hidden="true">
        {beside.map((mark) => (
          <Chip key={mark.token.who.id} mark={mark} />
        ))}
        {more > 0 && `+${formatCount(more)}`}
      </span>
    ));
    marks.push(Decoration.widget({ widget, side: 1 }).range(line.to));
  }
  return { text: Decoration.set(marks, true), lineClass, dots: RangeSet.of(dots) };
}

export const setShown = StateEffect.define<Shown | undefined>();

export const chips = StateField.define({
  create: () => NOTHING,
  update(value, { effects, changes, newDoc }) {
    const effect = effects.find((effect) => effect.is(setShown));
    if (effect?.value) return decorate(effect.value, newDoc);
    if (effect) return NOTHING;
    return { text: value.text.map(changes), lineClass: value.lineClass.map(changes), dots: value.dots.map(changes) };
  },
  provide: (field) => [
    EditorView.decorations.from(field, ({ text }) => text),
    gutterLineClass.from(field, ({ lineClass }) => lineClass),
    Prec.high(gutter({ class: "chip-gutter", markers: (view) => view.state.field(field).dots })),
  ],
});
