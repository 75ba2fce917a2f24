/** A coroutine's context, with the origin of each element, and its chain of continuations. */

import type { Inspection, Link, Provenance } from "../../store/trace.ts";
import { Phrases } from "../caption.tsx";
import { tint } from "../format.ts";
import { Panel, type PanelProps } from "../panel.tsx";
import { Badge, CoroutinePicker, inspect, Unrecorded } from "./selection.tsx";

/** `CombinedContext(left, element)`, as boxes within boxes. */
function Combined({ elements }: { elements: Provenance[] }) {
  const last = elements.at(-1);
  if (!last) return <div class="element">EmptyCoroutineContext</div>;
  const element = (
    <div class={last.interceptor ? "element interceptor" : "element"}>
      <b>{last.name}</b>
      <small>{last.interceptor ? "interceptor" : last.value}</small>
    </div>
  );
  if (elements.length === 1) return element;
  return (
    <div class="combined" style={{ flexGrow: elements.length }}>
      <small>CombinedContext</small>
      <Combined elements={elements.slice(0, -1)} />
      {element}
    </div>
  );
}

function FrameCard({ link: { frame, state } }: { link: Link }) {
  return (
    <div class="frame">
      <p>
        <b>{frame.title}</b> <span>{frame.class}</span>
        <small>{state ?? (frame.line > 0 ? `line ${frame.line}` : frame.label !== undefined && "library")}</small>
      </p>
      {frame.label !== undefined && (
        <dl>
          <dt>label</dt>
          <dd>{frame.label}</dd>
          {frame.saved.map(({ variable: { name, field }, value }) => (
            <>
              <dt>{name}</dt>
              <dd>
                {value} <span>saved in {field}</span>
              </dd>
            </>
          ))}
          <dt>intercepted</dt>
          <dd>
            {(frame.intercepted ?? "null").split(/(?=\[)/).map((part) => (
              <>
                {part}
                <wbr />
              </>
            ))}{" "}
            <span>{frame.intercepted ? "cached" : "not needed yet"}</span>
          </dd>
        </dl>
      )}
    </div>
  );
}

function Contents({ inspection: { who, born, recorded, scope, context, chain } }: { inspection: Inspection }) {
  if (!born) return <p class="remark">#{who.id} does not exist yet.</p>;
  if (!recorded) return <Unrecorded what="Contexts and frames" />;
  return (
    <div class={tint(who.colour)}>
      <h3>
        Context{scope && ` inside ${scope}`} <small>searched from the right</small>
      </h3>
      <div class="context">
        <Combined elements={context} />
      </div>
      <dl class="origins">
        {context.map(({ name, origin }) => (
          <>
            <dt>{name}</dt>
            <dd>
              <Phrases phrases={origin} />
            </dd>
          </>
        ))}
      </dl>
      <h3>
        Continuation <small>innermost frame first</small>
      </h3>
      <ol class="chain">
        {chain.map((link, index) => (
          <li key={index}>
            {index > 0 && <p class="link">{chain[index - 1]?.frame.label === undefined ? "uCont" : "completion"}</p>}
            <FrameCard link={link} />
          </li>
        ))}
      </ol>
      {chain.at(-1)?.frame.label !== undefined && <p class="remark">More frames lie beneath these.</p>}
    </div>
  );
}

export function Inspector({ playhead, children }: PanelProps) {
  const inspection = inspect(playhead);
  const heading = inspection && (
    <>
      <Badge who={inspection.who} />
      <CoroutinePicker playhead={playhead} who={inspection.who} />
    </>
  );
  return (
    <Panel title="Inspector" class="inspector" heading={heading} controls={children}>
      {inspection ? <Contents inspection={inspection} /> : <p class="remark">There is no coroutine to inspect.</p>}
    </Panel>
  );
}
