/** What the run is doing, or why it ended. */

import { useEffect, useState } from "preact/hooks";
import type { Runner, RunState } from "../store/runner.ts";
import { formatTime } from "./format.ts";
import { Icon, type IconName } from "./icon.tsx";

function summary(state: RunState, duration: number | undefined): [IconName, string] | undefined {
  switch (state.phase) {
    case "unstarted":
      return undefined;
    case "running":
      return ["waiting", "Running…"];
    case "paused":
      return ["suspension", "Paused: this run has not ended, and perhaps never will."];
    case "failed":
      return ["alert", state.message];
    case "ended": {
      const { status, mode, reason } = state.result;
      if (status === "finished" && duration !== undefined) {
        return [
          "check",
          `Finished in ${formatTime(duration, 0)}${mode === "simulated" ? " of simulated time" : ""}: ${reason}`,
        ];
      }
      return [status === "finished" ? "check" : status === "stopped" ? "stop" : "alert", reason];
    }
  }
}

function FaultLink({ link }: { link(): Promise<string> }) {
  const [href, setHref] = useState<string>();
  useEffect(() => void link().then(setHref), []);
  return (
    <a href={href} target="_blank" rel="noopener">
      Link to this snippet, for a bug report
    </a>
  );
}

interface Props {
  runner: Runner;
  /** Offered when Coroscope itself fails. */
  link?(): Promise<string>;
  /** Offered after any failure, where there is no Run button. */
  onRetry?(): void;
}

export function Status({ runner, link, onRetry }: Props) {
  const state = runner.state.value;
  const { truncated, duration } = runner.playhead.recording.value?.outline ?? {};
  const [icon, text] = summary(runner.apparentState.value, truncated ? undefined : duration) ?? [];
  return (
    <div
      class={icon === "alert" ? "run-status bad" : "run-status"}
      data-status={state.phase === "ended" ? state.result.status : state.phase}
    >
      {icon && <Icon name={icon} />}
      <p role="status">
        {text}
        {truncated && " The trace reached its limit, so the picture ends before the run does."}
      </p>
      {state.phase === "failed" && state.isFault && link && <FaultLink link={link} />}
      {state.phase === "failed" && onRetry && (
        <button type="button" onClick={onRetry}>
          Run again
        </button>
      )}
      {state.phase === "paused" && (
        <button type="button" onClick={state.resume}>
          Go on
        </button>
      )}
    </div>
  );
}
