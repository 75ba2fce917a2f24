/** A lesson's notes. Each shows from its own step until the next note's. */

import { useMemo } from "preact/hooks";
import type { Note } from "../lessons/lesson.ts";
import type { Playhead } from "../store/playhead.ts";
import { Prose } from "../views/prose.tsx";

export function Notes({ playhead, notes }: { playhead: Playhead; notes: Note[] }) {
  const recording = playhead.recording.value;
  const pinned = useMemo(
    () =>
      notes
        .flatMap(({ line, action, text }) => {
          const step = recording?.playback.stepAt(line, action);
          return step === undefined ? [] : [{ step, text }];
        })
        .sort((a, b) => a.step - b.step),
    [recording, notes],
  );
  const current = pinned.findLast(({ step }) => step <= playhead.step.value);
  return (
    <aside class="notes" aria-label="Lesson notes">
      <div class="pins">
        {pinned.map((note, index) => (
          <button
            key={note.text}
            type="button"
            aria-label={`Go to note ${index + 1}`}
            aria-current={note === current}
            onClick={() => playhead.seek(note.step)}
          >
            {index + 1}
          </button>
        ))}
      </div>
      {/* All of them take up the same cell, so that its height never changes. */}
      <div class="texts">
        <p class={current ? "unseen" : "appears muted"}>Notes appear here as the run reaches them.</p>
        {pinned.map((note) => (
          <p
            key={note.text}
            class={note !== current ? "unseen" : note.step === playhead.step.value ? "appears" : "muted"}
          >
            <Prose text={note.text} />
          </p>
        ))}
      </div>
    </aside>
  );
}
