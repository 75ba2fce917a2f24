/** A suspend lambda or function as the class that the compiler makes of it. */

import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Frame, Machine } from "../../store/trace.ts";
import { tint } from "../format.ts";
import { Panel, type PanelProps } from "../panel.tsx";
import { Select } from "../select.tsx";
import { useReveal } from "./reveal.ts";
import { inspect, Unrecorded } from "./selection.tsx";

/** The snippet's own code stands out from what the compiler adds. */
function Line({ indent, own, children }: { indent: number; own?: boolean; children: ComponentChildren }) {
  return (
    <div class={own ? "line own" : "line"} style={{ "--indent": indent }}>
      {children}
    </div>
  );
}

/** A member's `this` is put in its field once, by the constructor. */
const spills = (branch: Machine["branches"][number] | undefined) =>
  branch?.saved.filter(({ field }) => field !== "this$0") ?? [];

const indentOf = (line: string) => 3 + Math.max(0, line.search(/\S/)) / 2;

function Branch({ machine: { branches }, label, current }: { machine: Machine; label: number; current: boolean }) {
  const [branch, next] = [branches[label], branches[label + 1]];
  const indent = indentOf(branch?.call ?? "");
  const isUsed = (number: number) =>
    branches.some(({ code, call }) => [...code, call].some((text) => RegExp(`result${number}\\b`).test(text)));
  return (
    <div class="branch" aria-current={current}>
      <Line indent={2}>
        <b>{label}</b> {"-> {"}
      </Line>
      {label > 0 && spills(branch).map(({ name, field }) => <Line key={field} indent={3}>{`${name} = ${field}`}</Line>)}
      <Line indent={3}>{isUsed(label) ? `val result${label} = result.getOrThrow()` : "result.throwOnFailure()"}</Line>
      {branch?.code.map((line, index) => (
        <Line key={index} indent={indentOf(line)} own>
          {line.trim()}
        </Line>
      ))}
      {next && (
        <>
          <Line indent={indent}>
            {[...spills(next).map(({ name, field }) => `${field} = ${name}`), `label = ${label + 1}`].join("; ")}
          </Line>
          <Line indent={indent}>
            result = <span class="own">{branch?.call.trim()}</span>
          </Line>
          <Line indent={indent}>if (result == SUSPENDED) return result</Line>
        </>
      )}
      <Line indent={2}>{"}"}</Line>
    </div>
  );
}

function Listing({ machine, frame }: { machine: Machine; frame: Frame | undefined }) {
  const saved = machine.branches.slice(1).flatMap(({ saved }) => saved);
  const fields = [...new Set(saved.map(({ field }) => field))].sort();
  const now = (value: string | number | undefined) => value !== undefined && <b class="now"> = {value}</b>;
  return (
    <div class="listing">
      <Line indent={0}>
        class <span class="own">{machine.class}</span> : {machine.lambda ? "SuspendLambda" : "ContinuationImpl"}&nbsp;
        {"{"}
      </Line>
      <Line indent={1}>var label{now(frame?.label)}</Line>
      {fields.map((field) => {
        // One field may hold another variable at each label.
        const local = frame?.saved.find(({ variable }) => variable.field === field);
        const holds = local ? [local.variable] : saved.filter((variable) => variable.field === field);
        return (
          <Line key={field} indent={1}>
            var {field}
            {now(local?.value)} {"//"} <span class="own">{[...new Set(holds.map(({ name }) => name))].join(", ")}</span>
          </Line>
        );
      })}
      {machine.lambda && <Line indent={1}>{"fun create(completion) // a new instance"}</Line>}
      {machine.lambda || <Line indent={1}>fun invokeSuspend(result) = {machine.title}(this)</Line>}
      {machine.lambda || <Line indent={0}>{"}"}</Line>}
      <Line indent={machine.lambda ? 1 : 0}>
        fun {machine.lambda ? "invokeSuspend(result)" : `${machine.title}(continuation)`} = when (label) {"{"}
      </Line>
      {machine.branches.map((_, label) => (
        <Branch key={label} machine={machine} label={label} current={label === frame?.label} />
      ))}
      <Line indent={machine.lambda ? 1 : 0}>{"}"}</Line>
      {machine.lambda && <Line indent={0}>{"}"}</Line>}
    </div>
  );
}

export function StateMachine({ playhead, children }: PanelProps) {
  const recording = playhead.recording.value;
  const machines = useMemo(() => (recording?.playback.machines() ?? []).sort((a, b) => a.line - b.line), [recording]);
  // By its class, which outlasts an edit.
  const [chosen, choose] = useState("");
  const inspection = inspect(playhead);
  const pinned = machines.find((machine) => machine.class === chosen);
  const machine = pinned ?? machines.find(({ id }) => id === inspection?.machine) ?? machines[0];
  const frame = inspection?.chain.find(({ frame }) => frame.machine === machine?.id)?.frame;
  const body = useReveal(frame ? "[aria-current=true]" : ".whose", `${machine?.id} ${frame?.label}`);
  const heading = machine && (
    <Select label="State machine to show" value={pinned?.class} onChange={choose}>
      <option value="">The current frame’s</option>
      {machines.map(({ id, title, line, class: name }) => (
        <option key={id} value={name}>
          {title}, line {line}
        </option>
      ))}
    </Select>
  );
  return (
    <Panel
      title="State machine"
      class={`machine ${tint(inspection?.who.colour)}`}
      heading={heading}
      controls={children}
      bodyRef={body}
    >
      {machine ? (
        <>
          <p class="whose">
            <code>{machine.title}</code> at line {machine.line}
            {inspection?.born &&
              inspection.recorded &&
              (frame ? `, in #${inspection.who.id}` : `; #${inspection.who.id} has no frame of it now`)}
          </p>
          {inspection?.recorded === false && <Unrecorded what="Labels" />}
          <Listing machine={machine} frame={frame} />
          <p class="remark">
            A call that does not suspend falls through to the next label, and a loop or an <code>if</code> jumps between
            them. A field’s letter is its JVM type: <code>L</code> is an object, <code>I</code> an int. Fields for
            temporary values, and for variables that are not read again, are left out.
          </p>
        </>
      ) : (
        <p class="remark">
          This run has no state machine. A suspend lambda gets one, and so does a suspend function that has work left
          after a suspending call.
        </p>
      )}
    </Panel>
  );
}
