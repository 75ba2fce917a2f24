/** Completion and hover. The front end says what there is; CodeMirror filters and shows it. */

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type Completion as Option,
  snippet,
} from "@codemirror/autocomplete";
import { Prec, type Text, type Transaction } from "@codemirror/state";
import {
  activateHover,
  type Command,
  closeHoverTooltips,
  EditorView,
  hoverTooltip,
  keymap,
  type Tooltip,
} from "@codemirror/view";
import { type Completion, complete, type Description, hover } from "../engine/index.ts";
import { draw } from "../views/codemirror.ts";
import { Icon } from "../views/icon.tsx";
import { Prose } from "../views/prose.tsx";
import { highlighted } from "./kotlin.ts";

const NAME = /^[\p{L}\p{N}_]*$/u;
const STARTS_A_LIST =
  /(?:(?<![\p{L}\p{N}_])[\p{L}_][\p{L}\p{N}_]*|(?<!\.|\b\d+)\.|\boverride (?:(?:suspend|fun|val|var) )*)$/u;
const MARKS = { variable: "v", function: "ƒ", class: "C", argument: "=", keyword: "", package: "p" };

const card = ({ signature, doc, home }: Description) =>
  draw("div", "description", () => (
    <>
      <pre>{highlighted(signature)}</pre>
      {doc && (
        <p>
          <Prose text={doc} />
        </p>
      )}
      {home && <p class="home">{home}</p>}
    </>
  ));

type Row = Option & { item: Completion };

const row = (item: Completion, replaced: string): Row => ({
  item,
  label: item.name,
  detail: item.shape,
  boost: item.weight,
  apply: (view, option, from, to) =>
    snippet(item.prefix + item.name + item.suffix)(view, option, from - replaced.length, to),
  ...(item.description.signature && { info: () => card(item.description) }),
});

async function completions(context: CompletionContext) {
  if (!context.explicit && !context.matchBefore(STARTS_A_LIST)) return null;
  const { typed, replaced, items } = await complete(context.state.doc.toString(), context.pos);
  if (items.length === 0) return null;
  const validFor = (text: string) => NAME.test(text) && text !== "" && text.startsWith(typed.slice(0, 1));
  return { from: context.pos - typed.length, options: items.map((item) => row(item, replaced)), validFor };
}

function mark(option: Option) {
  const { kind } = (option as Row).item;
  const element = draw("span", "completion-kind", () =>
    kind === "suspend" ? <Icon name="suspension" size={14} /> : MARKS[kind],
  );
  element.ariaHidden = "true";
  return element;
}

const result = (option: Option) => draw("span", "completion-result", () => (option as Row).item.result);

/** CodeMirror drops an awaited tooltip at any update, and playback makes many; so the latest answer is kept. */
const answers = new WeakMap<Text, { position: number; tooltip: Tooltip | null }>();

async function ask(doc: Text, position: number): Promise<Tooltip | null> {
  const found = await hover(doc.toString(), position);
  const tooltip = found
    ? { pos: found.from, end: found.to, above: true, create: () => ({ dom: card(found.description) }) }
    : null;
  answers.set(doc, { position, tooltip });
  return tooltip;
}

const descriptions = hoverTooltip(
  ({ state: { doc } }, position) => {
    const answer = answers.get(doc);
    return answer?.position === position ? answer.tooltip : ask(doc, position);
  },
  { hideOnChange: true },
);

const describeAtCaret: Command = (view) => {
  const { doc, selection } = view.state;
  const { head } = selection.main;
  const options = { tooltip: descriptions, until: (change: Transaction) => change.selection !== undefined };
  void ask(doc, head).then(() => view.state.doc === doc && activateHover(view, head, 1, options));
  return true;
};

/** It lets the key do its other work too. */
const dismiss: Command = (view) => {
  view.dispatch({ effects: closeHoverTooltips });
  return false;
};

export const assist = [
  autocompletion({
    override: [completions],
    icons: false,
    addToOptions: [
      { render: mark, position: 20 },
      { render: result, position: 90 },
    ],
  }),
  // The list scrolls, and CodeMirror has no option for its attributes.
  EditorView.updateListener.of(({ view }) => {
    view.dom.querySelector(".cm-tooltip-autocomplete > ul")?.setAttribute("tabindex", "0");
  }),
  descriptions,
  // Before the Tab that goes to a call's next blank.
  Prec.highest(keymap.of([{ key: "Tab", run: acceptCompletion }])),
  keymap.of([
    { key: "Escape", run: dismiss },
    { key: "F1", run: describeAtCaret },
  ]),
];
