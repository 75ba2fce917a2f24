/** What the run did that its author probably did not mean. */

import type { Finding, Mistake } from "../store/trace.ts";
import { Phrases } from "./caption.tsx";
import { formatCount, formatTime } from "./format.ts";
import { Icon } from "./icon.tsx";
import { Panel, type PanelProps } from "./panel.tsx";
import { Parts } from "./parts.tsx";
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
  lostUpdate: {
    title: "An update was lost",
    advice: "Make the read and the write one step, with an atomic or a `Mutex`. `@Volatile` does not do that.",
  },
  deadlock: {
    title: "A deadlock",
    advice:
      "Take locks in one order and never twice, block no thread that a coroutine needs, and give each wait something that ends it.",
  },
};

function Item({ finding, current, go }: { finding: Finding; current: boolean; go(step: number): void }) {
  const { mistake, line, time, count, story } = finding;
  const place = [line > 0 && `line ${line}`, formatTime(time), count > 1 && `${formatCount(count)} times`];
  return (
    <li>
      <button type="button" aria-current={current} onClick={() => go(finding.step)}>
        <Icon name="alert" size={14} />
        <span>{MISTAKES[mistake].title}</span>
        <span class="place">{place.filter(Boolean).join(" · ")}</span>
      </button>
      <p>
        <Phrases phrases={story} />
      </p>
      <Parts finding={finding} go={go} />
      <p class="advice">
        <Prose text={MISTAKES[mistake].advice} />
      </p>
    </li>
  );
}

export function Findings({ playhead, children }: PanelProps) {
  const recording = playhead.recording.value;
  const findings = playhead.findings.value;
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
              go={(step) => playhead.seek(step)}
            />
          ))}
        </ul>
      )}
    </Panel>
  );
}
