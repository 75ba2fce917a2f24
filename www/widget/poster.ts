/** A widget before its first use: the code in colour, and the room that the run will take. */

import { COROUTINE_CALLS } from "../editor/coroutine-calls.ts";
import { BREAKS, hangOf } from "../editor/line-breaks.ts";
import { make } from "./dom.ts";
import { joined, type Listing, programOf, surroundings } from "./listing.ts";
import { type Options, picturesOf } from "./options.ts";

/** The editor shows any more, once it has woken. */
const MOST_LINES = 2000;
const TOKEN =
  /(\/\/.*|\/\*[\s\S]*?\*\/)|("""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|\b\d\w*(?:\.\d\w*)?)|@?[\p{L}_][\p{L}\d_]*/gu;
const KEYWORD =
  /^(@.*|as|break|by|catch|class|companion|const|continue|data|do|else|enum|false|finally|for|fun|if|import|in|inline|interface|is|null|object|open|override|package|private|return|sealed|super|suspend|this|throw|true|try|val|var|when|while)$/;
const DISPATCHER = /Dispatchers\.\w+|runBlocking|runTest|new\w+Context|asCoroutineDispatcher|limitedParallelism/g;

/** An element for each line. */
function coloured(plain: string): HTMLElement[] {
  const code = plain.replace(BREAKS, "\0$&");
  const lines = [make("span", "line")];
  const add = (text: string, kind?: string | false) => {
    for (const [index, part] of text.split("\n").entries()) {
      if (index > 0) lines.push(make("span", "line"));
      const pieces = part.split(/(\0)/).map((piece) => (piece === "\0" ? make("wbr", "") : piece));
      lines.at(-1)?.append(...(kind ? [make("span", `syntax-${kind}`, ...pieces)] : pieces));
    }
  };
  let end = 0;
  for (const { 0: token, 1: comment, 2: literal, index } of code.matchAll(TOKEN)) {
    const word = KEYWORD.test(token) ? "keyword" : COROUTINE_CALLS.test(token) && "coroutine";
    add(code.slice(end, index));
    add(token, comment ? "comment" : literal ? "literal" : word);
    end = index + token.length;
  }
  add(code.slice(end));
  return lines;
}

/** It wraps as the editor does, so an unseen copy also gives the editor its height. */
export function drawListing(listing: Listing, unfolded: boolean, mostLines = MOST_LINES): HTMLElement {
  const lines = coloured(shownCode(listing, unfolded).split("\n").slice(0, mostLines).join("\n"));
  for (const line of lines) {
    line.style.setProperty("--hang", `${hangOf(line.textContent)}ch`);
    line.append("\n");
  }
  const pre = make("pre", "poster-code", make("code", "", ...lines));
  pre.style.counterReset = `line ${(unfolded ? listing.hidden : surroundings(listing)).above.length}`;
  return pre;
}

/** A guess, since the room for the stage is set before anything runs. A stage that needs more shrinks, then scrolls. */
export function stageRows(listing: Listing): number {
  const program = programOf(listing);
  const dispatchers = new Set(program.match(DISPATCHER)).size + (/\bfun main\b/.test(program) ? 0 : 1);
  return Math.min(Math.max(dispatchers, 1) + (/Channel|produce|Flow\(/.test(program) ? 1 : 0), 4);
}

export const canUnfold = ({ folded }: Listing, { foldable }: Options) =>
  foldable && [...folded.above, ...folded.below].some((line) => line.trim());

export const foldLabel = (unfolded: boolean) => (unfolded ? "Hide the rest of the code" : "Show the rest of the code");

export const shownCode = ({ folded, sample, indent }: Listing, unfolded: boolean) =>
  unfolded ? joined(folded, sample, indent) : sample;

export interface Poster {
  listing: Listing;
  options: Options;
  unfolded: boolean;
  /** Why it does not run. */
  message?: string;
  onRun?(): void;
  onCaret?(offset: number): void;
  onFold(): void;
}

function codePane({ listing, options, unfolded, onCaret, onFold }: Poster): HTMLElement {
  const pre = drawListing(listing, unfolded);
  pre.tabIndex = 0;
  pre.onclick = ({ clientX, clientY }) => {
    if (String(getSelection())) return;
    const shadowRoots = [pre.getRootNode() as ShadowRoot];
    const caret = document.caretPositionFromPoint?.(clientX, clientY, { shadowRoots });
    const before = new Range();
    before.setStart(pre, 0);
    if (caret && pre.contains(caret.offsetNode)) before.setEnd(caret.offsetNode, caret.offset);
    onCaret?.(String(before).length);
  };
  const label = foldLabel(unfolded);
  const fold = { title: label, ariaLabel: label, ariaExpanded: String(unfolded), onclick: onFold };
  return make(
    "div",
    "desk",
    make("div", "code", pre),
    canUnfold(listing, options) && Object.assign(make("button", "fold"), fold),
  );
}

export function drawPoster(poster: Poster): HTMLElement[] {
  const { listing, options, message, onRun } = poster;
  const rail = () => make("div", "sketch", ...["box", "gate", "tray", "box"].map((part) => make("i", part)));
  const button = onRun && make("button", "start", options.predict ? "Reveal the output" : "Run");
  if (button) button.onclick = onRun;
  const note = message
    ? Object.assign(make("p", "mistake", message), { role: "alert" })
    : make("p", "", options.predict ? "What does this print?" : "It runs here, in your browser.");
  const hint = make("p", "", options.predict ? "Hidden until you watch it run." : "Nothing printed yet.");
  return [
    options.views.includes("code") && codePane(poster),
    options.views.includes("output") && make("div", "printed-pane waiting", make("b", "", "Output"), hint),
    picturesOf(options).length > 0 &&
      make("div", "pictures waiting", ...Array.from({ length: stageRows(listing) + 1 }, rail)),
    !options.inert && make("div", "invitation", button, note),
  ].filter((part) => part !== false);
}
