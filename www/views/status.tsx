/** What the run is doing, or why it ended. */

import type { Runner, RunState } from "../store/runner.ts";
import { Icon, type IconName } from "./icon.tsx";

function summary(state: RunState): [IconName, string] | undefined {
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
      const { status, reason } = state.result;
      return [status === "finished" ? "check" : status === "stopped" ? "stop" : "alert", reason];
    }
  }
}

export function Status({ runner }: { runner: Runner }) {
  const state = runner.state.value;
  const [icon, text] = summary(state) ?? [];
  const truncated = runner.playhead.recording.value?.outline.truncated;
  return (
    <div
      class={icon === "alert" ? "run-status bad" : "run-status"}
      data-status={state.phase === "ended" ? state.result.status : state.phase}
    >
      {icon && <Icon name={icon} />}
      <p role="status">
        {text}
        {truncated && " The trace is full, so the picture ends before the run does."}
      </p>
      {state.phase === "paused" && (
        <button type="button" onClick={state.resume}>
          Go on
        </button>
      )}
    </div>
  );
}
