/** The sentence that narrates the current step. */

import { useRef } from "preact/hooks";
import { type Playhead, RACING } from "../store/playhead.ts";
import type { Hood, Phrase } from "../store/trace.ts";
import { fullName, tint } from "./format.ts";

const SHORTEST_SHOWING_MS = 500;

function PhraseText({ phrase }: { phrase: Phrase }) {
  if (phrase.kind === "text") return <>{phrase.value}</>;
  if (phrase.kind === "code") return <code>{phrase.value}</code>;
  const who = phrase.value;
  return <b class={tint(who.colour)}>{who.named ? fullName(who) : `#${who.id}`}</b>;
}

export function Phrases({ phrases }: { phrases: Phrase[] }) {
  return (
    <>
      {phrases.map((phrase, index) => (
        <PhraseText key={index} phrase={phrase} />
      ))}
    </>
  );
}

/** The sentence for one of a step's library calls. */
function callCaption({ outer, calls }: Hood, index: number): Phrase[] | undefined {
  const call = calls[index];
  if (!call) return undefined;
  const caller = [...outer, ...calls.slice(0, index)].findLast(({ depth }) => depth < call.depth);
  const text = (value: string): Phrase => ({ kind: "text", value });
  const code = (value: string): Phrase => ({ kind: "code", value });
  const isConstructor = /^[A-Z]\w*$/.test(call.name);
  return [
    caller && caller.name !== "invokeSuspend"
      ? code(caller.name)
      : text(caller ? "The coroutine’s code" : "The thread"),
    text(isConstructor ? " makes a new " : " calls "),
    code(call.arguments ? `${call.name}(${call.arguments})` : call.name),
    ...(call.result ? [text(", which gives "), code(call.result)] : []),
    text("."),
  ];
}

function captionOf(playhead: Playhead) {
  const scene = playhead.steps.value > 0 ? playhead.scene.value : undefined;
  const call = playhead.call.value;
  const hood = call === undefined ? undefined : playhead.hood.value;
  return { key: `${scene?.step} ${call}`, phrases: (hood && callCaption(hood, call ?? 0)) ?? scene?.caption ?? [] };
}

export function Caption({ playhead }: { playhead: Playhead }) {
  const latest = { ...captionOf(playhead), since: performance.now() };
  const shown = useRef(latest);
  const racing = playhead.playing.value && playhead.speed.value >= RACING;
  if (!racing || latest.since - shown.current.since >= SHORTEST_SHOWING_MS) shown.current = latest;
  return (
    <p class="caption" aria-live="polite" aria-atomic="true">
      <span key={shown.current.key} class="appears">
        <Phrases phrases={shown.current.phrases} />
      </span>
    </p>
  );
}
