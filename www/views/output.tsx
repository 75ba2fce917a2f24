/** What the run printed, linked to its steps. CodeMirror draws only the lines in view, however many there are. */

import { EditorState, type Extension, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { effect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Playhead } from "../store/playhead.ts";
import type { Runner } from "../store/runner.ts";
import type { Printed } from "../store/trace.ts";
import type { Transcript } from "../store/transcript.ts";
import { ViewWidget } from "./codemirror.ts";
import { formatTime, tint } from "./format.ts";

/** How much of the text has been printed at the playhead's step. */
const setReached = StateEffect.define<number>();
const reached = StateField.define<number>({
  create: () => 0,
  update: (value, { effects }) => effects.find((effect) => effect.is(setReached))?.value ?? value,
});

const stillToCome = EditorView.decorations.compute([reached, "doc"], (state) => {
  const position = state.field(reached);
  if (position >= state.doc.length) return Decoration.none;
  const line = state.doc.lineAt(position);
  const start = line.from === position ? position : line.to + 1;
  if (start > state.doc.length) return Decoration.none;
  const widget = new ViewWidget("divider", "div", "still-to-come", () => "still to come");
  return Decoration.set(Decoration.widget({ widget, block: true, side: -1 }).range(start));
});

function Origin({ piece: { who, thread, time, step }, playhead }: { piece: Printed; playhead: Playhead }) {
  return (
    <button
      type="button"
      class={tint(who?.colour)}
      title="Go to this step"
      tabIndex={-1}
      onClick={() => playhead.seek(step)}
    >
      <span>
        {who && <b>#{who.id} </b>}on {thread}
      </span>
      <span class="clock">{formatTime(time)}</span>
    </button>
  );
}

/** The writes between two positions of the transcript, with their own positions in it. */
function piecesIn(transcript: Transcript, playhead: Playhead, from: number, to: number) {
  const playback = playhead.recording.peek()?.playback;
  return transcript.between(from, to).flatMap(({ stream, offset, from, to }) =>
    (playback?.printed(stream === "stderr", offset, offset + to - from) ?? []).map((piece) => ({
      ...piece,
      from: piece.from - offset + from,
      to: piece.to - offset + from,
    })),
  );
}

function decorate(view: EditorView, transcript: Transcript, playhead: Playhead) {
  const { doc } = view.state;
  const marks: Range<Decoration>[] = [];
  const mark = (className: string, from: number, to: number) => {
    if (from < Math.min(to, doc.length))
      marks.push(Decoration.mark({ class: className }).range(from, Math.min(to, doc.length)));
  };
  const { from, to } = view.viewport;
  for (const stretch of transcript.between(from, to))
    if (stretch.stream === "stderr") mark("stderr", stretch.from, stretch.to);
  for (const piece of piecesIn(transcript, playhead, from, to + 1)) {
    const past = piece.from < view.state.field(reached);
    mark(past ? `printed ${tint(piece.who?.colour)}` : "future", piece.from, piece.to);
    if (piece.from > doc.length || doc.lineAt(piece.from).from !== piece.from) continue;
    const key = JSON.stringify([piece, past]);
    const widget = new ViewWidget(key, "span", past ? "origin" : "origin future", () => (
      <Origin piece={piece} playhead={playhead} />
    ));
    marks.push(Decoration.widget({ widget, side: -1 }).range(piece.from));
  }
  return Decoration.set(marks, true);
}

/** CodeMirror's own scrolling would move the whole page too. */
const scrollsAlone = EditorView.scrollHandler.of((view, { head }, { yMargin }) => {
  const { scrollDOM, scaleY } = view;
  const { top, bottom } = view.lineBlockAt(head);
  const least = Math.max(scrollDOM.scrollTop, bottom / scaleY + yMargin - scrollDOM.clientHeight);
  scrollDOM.scrollTop = head < view.state.doc.length ? Math.min(least, top / scaleY - yMargin) : least;
  return true;
});

function linkedTo(transcript: Transcript, playhead: Playhead): Extension {
  const colours = ViewPlugin.define(
    (view) => ({
      decorations: decorate(view, transcript, playhead),
      update(update: ViewUpdate) {
        if (update.viewportChanged || update.transactions.some(({ effects }) => effects.length > 0)) {
          this.decorations = decorate(update.view, transcript, playhead);
        }
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  );
  const goToClicked = EditorView.domEventHandlers({
    click(event, view) {
      const position = view.posAtCoords(event);
      if (position === null || !view.dom.ownerDocument.getSelection()?.isCollapsed) return;
      const [piece] = piecesIn(transcript, playhead, position, position + 1);
      if (piece) playhead.seek(piece.step);
    },
  });
  const goToNeighbour = (forward: boolean) => (view: EditorView) => {
    const pieceAt = (position: number) => piecesIn(transcript, playhead, position, position + 1)[0];
    const position = view.state.field(reached);
    const last = pieceAt(position - 1);
    const earlier = last && last.step === playhead.step.peek() ? pieceAt(last.from - 1) : last;
    const piece = forward ? pieceAt(position) : earlier;
    if (piece) playhead.seek(piece.step);
    return piece !== undefined;
  };
  return [
    keymap.of([
      { key: "ArrowDown", run: goToNeighbour(true) },
      { key: "ArrowUp", run: goToNeighbour(false) },
    ]),
    reached,
    stillToCome,
    colours,
    goToClicked,
    scrollsAlone,
    EditorView.lineWrapping,
    EditorState.readOnly.of(true),
    EditorView.editable.of(false),
    EditorView.contentAttributes.of({ "aria-label": "Printed text", tabindex: "0" }),
  ];
}

/** Keeps a view up with a runner. Gives the function that stops that. */
function follow(view: EditorView, { output, playhead, active }: Runner): () => void {
  let shown: Transcript | undefined;
  return effect(() => {
    const { transcript } = output.value;
    const scene = playhead.scene.value;
    if (transcript !== shown) view.setState(EditorState.create({ extensions: linkedTo(transcript, playhead) }));
    shown = transcript;

    const { text } = transcript;
    const end = text.length - (text.lines > 1 && text.line(text.lines).length === 0 ? 1 : 0);
    const had = view.state.doc.length;
    const atEnd = !scene || scene.step === playhead.steps.value;
    const position = atEnd ? text.length : scene.printed.stdout + scene.printed.stderr;
    const effects: StateEffect<unknown>[] = [setReached.of(position)];
    // While text arrives the view keeps to its tail, unless the reader has scrolled away; otherwise, to the playhead.
    const { scrollTop, scrollHeight, clientHeight } = view.scrollDOM;
    const tailing = active.peek() && scrollTop + clientHeight >= scrollHeight - 40;
    if (tailing && had > 0 && end > had) effects.push(EditorView.scrollIntoView(end));
    else if (position !== view.state.field(reached) && !(tailing && playhead.playing.peek())) {
      effects.push(EditorView.scrollIntoView(Math.min(Math.max(0, position - 1), end), { yMargin: 30 }));
    }
    view.dispatch({ changes: end > had ? { from: had, insert: text.slice(had, end) } : undefined, effects });
  });
}

export function Output({ runner }: { runner: Runner }) {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = new EditorView({ parent: parent.current ?? undefined });
    const stop = follow(view, runner);
    return () => {
      stop();
      view.destroy();
    };
  }, [runner]);
  const silent = runner.output.value.transcript.text.length === 0;
  return (
    <section class="output" aria-label="Output">
      <h2>Output</h2>
      {silent && (
        <p class="placeholder">{runner.looksActive.value ? "Nothing printed yet." : "Nothing was printed."}</p>
      )}
      <div class="lines" ref={parent} hidden={silent} />
    </section>
  );
}
