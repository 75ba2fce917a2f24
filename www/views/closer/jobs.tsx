/** The tree of jobs, with the cancellations that went down it and the failures that went up. */

import type { Playhead } from "../../store/playhead.ts";
import type { Family, Fate, JobRow, Signal } from "../../store/trace.ts";
import { formatCount, tint } from "../format.ts";
import { Panel, type PanelProps } from "../panel.tsx";
import { Prose } from "../prose.tsx";
import { useReveal } from "./reveal.ts";
import { Badge, Unrecorded } from "./selection.tsx";

const SIGNALS: Record<Signal, string> = {
  down: "↓ cancelled by its parent",
  up: "↑ its failure goes to its parent",
  stopped: "its failure stops at the supervisor",
};

const FATES: Record<Fate, string> = {
  rethrown: "its failure is for its caller to catch",
  handler: "handed to its `CoroutineExceptionHandler`",
  uncaught: "uncaught: handed to the thread’s handler",
  kept: "kept for `await`",
};

function Name({ job: { who, scope, title }, playhead }: { job: JobRow; playhead: Playhead }) {
  if (!who || scope) return <span class={`title ${tint(who?.colour)}`}>{title}</span>;
  const selected = playhead.selected.value === who.id;
  const toggle = () => {
    playhead.selected.value = selected ? undefined : who.id;
  };
  return (
    <button type="button" class="plain" aria-pressed={selected} title="Keep the panels to it" onClick={toggle}>
      <Badge who={who} />
    </button>
  );
}

function Job({ job, playhead }: { job: JobRow; playhead: Playhead }) {
  const { signal, fate, cause, state, line } = job;
  const failed = fate !== undefined || (signal !== undefined && signal !== "down");
  // A cancellation's exception says nothing that the state does not.
  const reason = cause === "JobCancellationException" ? undefined : cause;
  const notes = [signal && SIGNALS[signal], fate && FATES[fate]].filter(Boolean).join("; ");
  return (
    <li class={signal}>
      <div class={`job ${tint(job.who?.colour)} ${job.fresh ? "fresh" : ""} ${failed ? "failed" : ""}`}>
        <Name job={job} playhead={playhead} />
        <span class="state" data-state={state}>
          {state}
        </span>
        {reason && <samp>{reason}</samp>}
        {notes && (
          <span class="note">
            <Prose text={notes} />
          </span>
        )}
        <small>
          <span class="class">
            {job.class}
            {line > 0 && ", "}
          </span>
          {line > 0 && `line ${line}`}
        </small>
      </div>
      <Siblings family={job.children} playhead={playhead} />
    </li>
  );
}

function Siblings({ family: { rows, others }, playhead }: { family: Family; playhead: Playhead }) {
  if (rows.length + others.length === 0) return null;
  return (
    <ul>
      {rows.map((job) => (
        <Job key={job.id} job={job} playhead={playhead} />
      ))}
      {others.length > 0 && (
        <li>
          <div class="job others">
            {rows.length > 0 && "and "}
            {others.map(({ state, count }) => `${formatCount(count)} ${state}`).join(", ")}
          </div>
        </li>
      )}
    </ul>
  );
}

export function Jobs({ playhead, children }: PanelProps) {
  const tree = playhead.recording.value?.playback.jobTree(playhead.step.value);
  const body = useReveal(".fresh", playhead.step.value);
  const empty = !tree || tree.roots.rows.length + tree.roots.others.length === 0;
  const heading = <span class="cut">cancellation travels down, failure up</span>;
  return (
    <Panel title="Jobs" class="jobs" heading={heading} controls={children} bodyRef={body}>
      {tree?.recorded === false ? (
        <Unrecorded what="Jobs" />
      ) : empty ? (
        <p class="remark">There is no job at this step.</p>
      ) : (
        <Siblings family={tree.roots} playhead={playhead} />
      )}
    </Panel>
  );
}
