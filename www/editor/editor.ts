/** The snippet's editor. It analyses its text after each change, and shows a scene on top of it. */

import { closeBrackets, closeBracketsKeymap, completionStatus } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { batch, signal } from "@preact/signals";
import { type Analysis, analyze, type Diagnostic, type Fix, interruptWarmUp } from "../engine/index.ts";
import type { Finding, Scene } from "../store/trace.ts";
import { analysisMarks, applyFix, isError, showAnalysis, underline } from "./analysis.ts";
import { assist } from "./assist.tsx";
import { chips, setShown } from "./chips.tsx";
import { evidence, setEvidence } from "./evidence.tsx";
import { kotlin } from "./kotlin.ts";
import { wrapping } from "./wrapping.ts";

const TYPING_PAUSE_MS = 300;
const ENDS_IN_A_WORD = /[\p{L}\p{N}_.@$]$/u;

/** Why the text is analysed. */
type Occasion = "keystroke" | "pause" | "command";

export interface EditorHooks {
  onRun(): void;
  /** The user changed the text. */
  onEdit(source: string): void;
  /** The text has no errors. An edit gives this at once, and again when typing pauses. */
  onValid(isTyping: boolean): void;
  /** The front end itself failed. */
  onFailure(error: Error): void;
}

export interface EditorOptions {
  /** Where its styles go, if not in the document. */
  root?: ShadowRoot;
}

export class Editor {
  readonly view: EditorView;
  readonly source = signal("");
  /** With the text that they were found in. */
  readonly problems = signal<{ source: string; diagnostics: Diagnostic[] }>({ source: "", diagnostics: [] });
  /** The text as it was at the last pause in typing. */
  readonly restingSource = signal("");
  readonly #hooks: EditorHooks;
  #occasion: Occasion = "command";
  #isAnalysing = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Whether errors were kept back, because a name was being completed. */
  #hasHeldErrors = false;
  #shownLine = 0;
  readonly #width = signal(0);
  readonly #characterWidth = signal(0);

  constructor(hooks: EditorHooks, { root }: EditorOptions = {}) {
    this.view = new EditorView({ root });
    this.#hooks = hooks;
  }

  /** Replaces the text and its history. Its check waits for `turn`, unless an edit comes first. */
  open(source: string, extra: Extension = [], turn?: Promise<void>): void {
    this.view.setState(EditorState.create({ doc: source, extensions: [extra, this.#extensions()] }));
    this.source.value = this.view.state.doc.toString();
    this.problems.value = { source: this.source.peek(), diagnostics: [] };
    this.restingSource.value = this.source.peek();
    const { doc } = this.view.state;
    if (turn) void turn.then(() => this.view.state.doc === doc && this.#analyseAfter("command"));
    else this.#analyseAfter("command");
  }

  /** Call it in an effect. It scrolls to the step's line, unless the user is in the editor. */
  show(scene: Scene | undefined, finding: Finding | undefined): void {
    const { view } = this;
    const room = { width: this.#width.value, characterWidth: this.#characterWidth.value };
    view.dispatch({ effects: [setShown.of(scene && { scene, ...room }), setEvidence.of(finding)] });
    const line = finding?.line ?? scene?.line ?? 0;
    const block = line !== this.#shownLine && !view.hasFocus && this.#blockAt(line);
    this.#shownLine = line;
    if (!block) return;
    // CodeMirror's own scrollIntoView would scroll the whole page too.
    const { scrollDOM, scaleY } = view;
    const [top, bottom] = [block.top / scaleY, (block.bottom + block.height) / scaleY];
    if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight) {
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
    }
  }

  /** The height of a line's middle in the viewport. */
  lineY(line: number): number | undefined {
    const block = this.#blockAt(line);
    return block && this.view.documentTop + block.bottom - this.view.defaultLineHeight / 2;
  }

  reveal({ from }: Diagnostic): void {
    this.view.dispatch({ selection: { anchor: Math.min(from, this.view.state.doc.length) }, scrollIntoView: true });
    this.view.focus();
  }

  fix(fix: Fix): void {
    if (this.problems.peek().source === this.source.peek()) applyFix(this.view, fix);
  }

  destroy(): void {
    clearTimeout(this.#timer);
    this.view.destroy();
  }

  #blockAt(line: number) {
    const { doc } = this.view.state;
    return line >= 1 && line <= doc.lines ? this.view.lineBlockAt(doc.line(line).from) : undefined;
  }

  #extensions() {
    const run = () => {
      this.#analyseAfter("command");
      this.#hooks.onRun();
      return true;
    };
    return [
      lineNumbers(),
      analysisMarks,
      chips,
      evidence,
      wrapping,
      kotlin,
      assist,
      history(),
      highlightSpecialChars(),
      bracketMatching(),
      closeBrackets(),
      indentOnInput(),
      indentUnit.of("    "),
      placeholder("Paste Kotlin here. It needs no main and no imports."),
      keymap.of([
        { key: "Mod-Enter", run },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...lintKeymap,
        indentWithTab,
      ]),
      EditorView.contentAttributes.of({
        "aria-label": "Kotlin snippet. Escape, then Tab, leaves the editor.",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, geometryChanged, state, view }) => {
        if (docChanged) this.#edited(state.doc.toString());
        else if (this.#hasHeldErrors && !completionStatus(state)) this.#analyseAfter("keystroke");
        if (!geometryChanged) return;
        this.#width.value = view.scrollDOM.clientWidth - view.contentDOM.offsetLeft;
        this.#characterWidth.value = view.defaultCharacterWidth / view.scaleX;
      }),
    ];
  }

  #edited(source: string): void {
    interruptWarmUp();
    // The worker checks the text while this thread saves and redraws.
    batch(() => {
      this.source.value = source;
      this.#analyseAfter("keystroke");
      this.#hooks.onEdit(source);
    });
  }

  #analyseAfter(occasion: Occasion): void {
    this.#occasion = occasion;
    this.#hasHeldErrors = false;
    clearTimeout(this.#timer);
    if (occasion === "keystroke") this.#timer = setTimeout(() => this.#analyseAfter("pause"), TYPING_PAUSE_MS);
    else this.restingSource.value = this.source.peek();
    if (!this.#isAnalysing) void this.#analyse();
  }

  /** One at a time, so that keystrokes never pile up behind a slow check. */
  async #analyse(): Promise<void> {
    this.#isAnalysing = true;
    try {
      let source: string;
      let analysis: Analysis;
      do {
        source = this.source.peek();
        analysis = await analyze(source);
      } while (source !== this.source.peek());
      this.#present(source, analysis);
    } catch (error) {
      this.#hooks.onFailure(error as Error);
    } finally {
      this.#isAnalysing = false;
    }
  }

  /** Underlines follow the keystroke. What would move the text, or blame a half-typed word, waits for a pause. */
  #present(source: string, analysis: Analysis): void {
    const { view } = this;
    const { diagnostics } = analysis;
    const errors = diagnostics.filter(isError);
    const isTyping = this.#occasion === "keystroke";
    const isCompleting = this.#occasion === "pause" && completionStatus(view.state) !== null;
    this.#hasHeldErrors = isCompleting && errors.length > 0;
    if (this.#hasHeldErrors || (isTyping && errors.some((error) => this.#mayBeUnfinished(error)))) return;

    if (isTyping && errors.length > 0) underline(view, diagnostics);
    else showAnalysis(view, analysis);
    const listed = this.problems.peek().diagnostics;
    const listGrows = diagnostics.length > listed.length || errors.length > listed.filter(isError).length;
    if (!isTyping || !listGrows) this.problems.value = { source, diagnostics };
    if (errors.length === 0) this.#hooks.onValid(isTyping);
  }

  /** Whether it is on the line where a word is being typed. */
  #mayBeUnfinished({ from, to }: Diagnostic): boolean {
    const { doc, selection } = this.view.state;
    const { head } = selection.main;
    const line = doc.lineAt(head);
    return from <= line.to && to >= line.from && ENDS_IN_A_WORD.test(doc.sliceString(Math.max(0, head - 2), head));
  }
}
