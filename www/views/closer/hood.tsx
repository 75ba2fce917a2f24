/** The library's calls in the current step. */

import type { Call, Hood } from "../../store/trace.ts";
import { formatCount, tint } from "../format.ts";
import { Panel, type PanelProps } from "../panel.tsx";
import { useReveal } from "./reveal.ts";
import { Unrecorded } from "./selection.tsx";

interface RowProps {
  call: Call;
  level: number;
  outer: boolean;
  current: boolean;
}

function CallRow({ call, level, outer, current }: RowProps) {
  const dot = call.name.lastIndexOf(".") + 1;
  const kind = outer ? "outer" : call.name === "invokeSuspend" ? "own entry" : "own";
  return (
    <li class={level > 0 ? `${kind} nested` : kind} style={{ "--level": level }} aria-current={current || undefined}>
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

function Calls({
  hood: { recorded, outer, calls, omitted },
  step,
  current,
}: {
  hood: Hood;
  step: number;
  current?: number;
}) {
  if (!recorded) return <Unrecorded what="The library’s calls" />;
  if (step === 0) return <p class="remark">Step forward to see the library’s calls.</p>;
  if (calls.length === 0) return <p class="remark">The coroutine machinery makes no call in this step.</p>;
  const all = [...outer, ...calls];
  const outermost = Math.min(...all.map(({ depth }) => depth));
  return (
    <>
      <ol class="calls">
        {all.map((call, index) => (
          <CallRow
            key={index}
            call={call}
            level={call.depth - outermost}
            outer={index < outer.length}
            current={index - outer.length === current}
          />
        ))}
      </ol>
      {omitted > 0 && <p class="remark">{formatCount(omitted)} more calls follow.</p>}
    </>
  );
}

export function UnderTheHood({ playhead, children }: PanelProps) {
  const [step, hood, call] = [playhead.step.value, playhead.hood.value, playhead.call.value];
  const body = useReveal(call === undefined ? ".own" : "[aria-current]", `${step} ${call}`);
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
      bodyRef={body}
    >
      {hood ? (
        <Calls hood={hood} step={step} current={call} />
      ) : (
        <p class="remark">Calls appear here when the snippet runs.</p>
      )}
    </Panel>
  );
}
