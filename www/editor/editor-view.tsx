/** The editor on the page, with its problems listed under it. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../views/icon.tsx";
import { Prose } from "../views/prose.tsx";
import type { Editor } from "./editor.ts";

const MOST_PROBLEMS = 20;

function Problems({ editor }: { editor: Editor }) {
  const { diagnostics } = editor.problems.value;
  return (
    <ul class="problems" aria-label="Problems" aria-live="polite">
      {diagnostics.slice(0, MOST_PROBLEMS).map((problem) => (
        <li key={`${problem.from} ${problem.message}`} class={problem.severity}>
          <Icon name="alert" size={14} />
          <div>
            <button type="button" class="where" title="Go to this place" onClick={() => editor.reveal(problem)}>
              {problem.severity === "error" ? "Error" : "Warning"} at {problem.line}:{problem.column}
            </button>{" "}
            <Prose text={problem.message} />
            {problem.hint && (
              <p class="hint">
                <Prose text={problem.hint} />
              </p>
            )}
            {(editor.view.state.readOnly ? [] : problem.fixes).map((fix) => (
              <button key={fix.title} type="button" class="fix" onClick={() => editor.fix(fix)}>
                <span>
                  <Prose text={fix.title} />
                </span>
              </button>
            ))}
          </div>
        </li>
      ))}
    </ul>
  );
}

export function EditorView({ editor }: { editor: Editor }) {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    parent.current?.append(editor.view.dom);
  }, [editor]);
  return (
    <section class="editor" aria-label="Editor">
      <div class="code" ref={parent} />
      <Problems editor={editor} />
    </section>
  );
}
