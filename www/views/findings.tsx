/** What the run did that its author probably did not mean. */

import { useMemo } from "preact/hooks";
import type { Finding, Mistake } from "../store/trace.ts";
import { PhraseText } from "./caption.tsx";
import { formatCount, formatTime } from "./format.ts";
import { Icon } from "./icon.tsx";
import { Panel, type PanelProps } from "./panel.tsx";
import { Prose } from "./prose.tsx";

const UNBLOCK =
  "Suspend instead, as `delay` does, or use `withContext`: IO for a blocking call, Default for computing.";

const MISTAKES: Record<Mistake, { title: string; advice: string }> = {
  blockedMain: { title: "Main was blocked", advice: UNBLOCK },
  blockedEventLoop: { title: "An event loop was blocked", advice: UNBLOCK },
  swallowedCancellation: {
    title: "A cancellation was swallowed",
    advice: "Catch a narrower class, rethrow `CancellationException`, or call `ensureActive()` after catching.",
  },
  lostFailure: {
    title: "A failed async was never awaited",
    advice: "Call `await()`, or use `launch`, which reports its failure.",
  },
  detachedChild: {
    title: "A job argument cut a child from its parent",
    advice: "Leave it out: the builder returns a job of its own. To contain failures, use `supervisorScope`.",
  },
  ignoredCancellation: {
    title: "Cancelled code never checked",
    advice:
      "Test `isActive`, or call `ensureActive()` or `yield()`, in each turn. Put a blocking call in `runInterruptible`.",
  },
  cutOff: {
    title: "Work was cut off at exit",
    advice: "Launch it in a scope that `main` waits for, or `join()` it.",
  },
  race: {
    title: "Two threads raced on a variable",
    advice:
      "Use an atomic, a concurrent collection or a `Mutex`, or keep it on one thread. For a flag, `@Volatile` is enough.",
  },
};

function Item({ finding, current, go }: { finding: Finding; current: boolean; go(): void }) {
  const { mistake, line, time, count, story } = finding;
  const place = [line > 0 && `line ${line}`, formatTime(time), count > 1 && `${formatCount(count)} times`];
  return (
    <li>
      <button type="button" aria-current={current} onClick={go}>
        <Icon name="alert" size={14} />
        <b>{MISTAKES[mistake].title}</b>
        <span class="place">{place.filter(Boolean).join(" · ")}</span>
      </button>
      <p>
        {story.map((phrase, index) => (
          <PhraseText key={index} phrase={phrase} />
        ))}
      </p>
      <p class="advice">
        <Prose text={MISTAKES[mistake].advice} />
      </p>
    </li>
  );
}

export function Findings({ playhead, children }: PanelProps) {
  const recording = playhead.recording.value;
  const findings = useMemo(() => recording?.playback.findings() ?? [], [recording]);
  const partial = recording?.growing || recording?.outline.truncated;
  return (
    <Panel title="Findings" class="findings" heading="probably not what you meant" controls={children}>
      {findings.length === 0 ? (
        <p class="remark">
          {recording ? `Nothing stands out ${partial ? "so far" : "in this run"}.` : "Run a snippet first."}
        </p>
      ) : (
        <ul>
          {findings.map((finding) => (
            <Item
              key={`${finding.mistake} ${finding.line}`}
              finding={finding}
              current={finding.step === playhead.step.value}
              go={() => playhead.seek(finding.step)}
            />
          ))}
        </ul>
      )}
    </Panel>
  );
}
