/** The library's calls in the current step. */

import type { Call, Hood } from "../../store/trace.ts";
import { formatCount, tint } from "../format.ts";
import { Panel, type PanelProps } from "../panel.tsx";
import { Unrecorded } from "./selection.tsx";

function CallRow({ call, level, outer }: { call: Call; level: number; outer: boolean }) {
  const dot = call.name.lastIndexOf(".") + 1;
  const kind = outer ? "outer" : call.name === "invokeSuspend" ? "own entry" : "own";
  return (
    <li class={level > 0 ? `${kind} nested` : kind} style={{ "--level": level }}>
      <span class="name">
        <span class="receiver">{call.name.slice(0, dot)}</span>
        <wbr />
        {call.name.slice(dot)}
      </span>{" "}
      <span class="values">
        {call.arguments} {call.result && <b>→ {call.result}</b>}
      </span>
    </li>
  );
}

function Calls({ hood: { recorded, outer, calls, omitted }, step }: { hood: Hood; step: number }) {
  if (!recorded) return <Unrecorded what="The library’s calls" />;
  if (step === 0) return <p class="remark">Step forward to see the library’s calls.</p>;
  if (calls.length === 0) return <p class="remark">The coroutine machinery makes no call in this step.</p>;
  const all = [...outer, ...calls];
  const outermost = Math.min(...all.map(({ depth }) => depth));
  return (
    <>
      <ol class="calls">
        {all.map((call, index) => (
          <CallRow key={index} call={call} level={call.depth - outermost} outer={index < outer.length} />
        ))}
      </ol>
      {omitted > 0 && <p class="remark">{formatCount(omitted)} more calls follow.</p>}
    </>
  );
}

export function UnderTheHood({ playhead, children }: PanelProps) {
  const step = playhead.step.value;
  const hood = playhead.recording.value?.playback.hood(step);
  const heading = hood?.thread && (
    <span class="cut">
      step {formatCount(step)}, on {hood.thread}
    </span>
  );
  return (
    <Panel
      title="Under the hood"
      class={`hood ${tint(playhead.scene.value?.subject?.colour)}`}
      heading={heading}
      controls={children}
    >
      {hood ? <Calls hood={hood} step={step} /> : <p class="remark">Calls appear here when the snippet runs.</p>}
    </Panel>
  );
}
