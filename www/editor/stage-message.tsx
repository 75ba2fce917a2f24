import { isError } from "./analysis.ts";
import type { Workbench } from "./workbench.ts";

export const RUN_KEYS = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘↩" : "Ctrl+Enter";

/** Says why the stage is empty, or is not of the editor's text. */
export function StageMessage({ workbench: { runner, playhead, editor, stale, settings } }: { workbench: Workbench }) {
  const broken = editor.problems.value.diagnostics.some(isError);
  const empty = playhead.steps.value === 0;
  if (empty) {
    const idle =
      editor.source.value.trim() && !stale.value
        ? "Nothing happened that the stage shows."
        : "Coroutines appear here when the snippet runs.";
    return (
      <p class="stage-message empty">
        {broken ? "Mend the errors, and the run will appear here." : runner.looksActive.value ? "Starting…" : idle}
      </p>
    );
  }
  if (!stale.value || (settings.value.mode === "simulated" && !broken) || runner.active.value) return null;
  return (
    <p class="stage-message">
      {broken
        ? "This is the last run. The text now has errors."
        : `This is the last run. ${RUN_KEYS} runs your changes.`}
    </p>
  );
}
