/** The sentence that narrates the current step. */

import { useSignal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { type Playhead, RACING } from "../store/playhead.ts";
import type { Phrase, Scene } from "../store/trace.ts";
import { fullName, tint } from "./format.ts";

const SHORTEST_SHOWING_MS = 500;

export function PhraseText({ phrase }: { phrase: Phrase }) {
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

export function Caption({ playhead }: { playhead: Playhead }) {
  const shown = useSignal<Scene>();
  const since = useRef(0);
  useSignalEffect(() => {
    const scene = playhead.steps.value > 0 ? playhead.scene.value : undefined;
    const racing = playhead.playing.value && playhead.speed.value >= RACING;
    if (racing && performance.now() - since.current < SHORTEST_SHOWING_MS) return;
    since.current = performance.now();
    shown.value = scene;
  });
  return (
    <p class="caption" aria-live="polite" aria-atomic="true">
      <span key={shown.value?.step} class="appears">
        <Phrases phrases={shown.value?.caption ?? []} />
      </span>
    </p>
  );
}
