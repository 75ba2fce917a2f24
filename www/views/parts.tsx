/** Who did what in a finding: the accesses of a race, or the waits of a deadlock with an arrow from each to the next. */

import type { Finding, Part } from "../store/trace.ts";
import { Phrases } from "./caption.tsx";
import { Badge } from "./closer/selection.tsx";
import { tint } from "./format.ts";

export function Doer({ part: { who, thread } }: { part: Part }) {
  return (
    <>
      {/* A name such as "line 6" would be taken for the line of the deed. */}
      {who && <Badge who={who.named ? who : { ...who, name: "" }} />}
      {who && thread && " on "}
      {thread && <samp>{thread}</samp>}
    </>
  );
}

export function Parts({ finding: { mistake, parts, circular }, go }: { finding: Finding; go(step: number): void }) {
  if (parts.length === 0) return null;
  const shape = mistake !== "deadlock" ? "accesses" : circular ? "waits circle" : "waits chain";
  return (
    <ol class={`parts ${shape}`} aria-label={mistake === "deadlock" ? "Who waits for whom" : "The accesses"}>
      {parts.map((part, index) => {
        const content = (
          <>
            <span class="doer">
              <Doer part={part} /> {part.line > 0 && <small>line {part.line} </small>}
            </span>
            <span class="deed">
              <Phrases phrases={part.deed} />
            </span>
          </>
        );
        return (
          <li key={index} class={tint(part.who?.colour)}>
            {mistake === "lostUpdate" ? (
              <button type="button" title="Go to that step" onClick={() => go(part.step)}>
                {content}
              </button>
            ) : (
              <div>{content}</div>
            )}
          </li>
        );
      })}
    </ol>
  );
}
