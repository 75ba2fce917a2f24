/** The controls of "Be the scheduler", and a puzzle's goal. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isSolution, type Puzzle } from "../lessons/lesson.ts";
import type { Turn } from "../store/junction.ts";
import { Badge } from "../views/closer/selection.tsx";
import { Icon } from "../views/icon.tsx";
import { Prose } from "../views/prose.tsx";
import { isShortcut } from "../views/transport.tsx";
import type { Playground } from "./playground.ts";

const MOST_CANCELLATIONS = 24;
const MOST_KEYS = 9;

interface Props {
  playground: Playground;
}

export function SchedulerButton({ playground: { scheduler } }: Props) {
  const toggle = async ({ detail }: MouseEvent) => {
    if (scheduler.isOn.peek()) return scheduler.leave();
    await scheduler.enter();
    // The controls come before this button, so Tab would lead away from them.
    if (detail === 0) queueMicrotask(() => document.querySelector<HTMLElement>(".scheduler .turns")?.focus());
  };
  return (
    <button type="button" id="be-the-scheduler" class="plain" aria-pressed={scheduler.isOn.value} onClick={toggle}>
      Be the scheduler
    </button>
  );
}

function TurnLabel({ who, thread }: Turn) {
  if (!who) return thread ? <samp>{thread}</samp> : <>A pool’s task</>;
  return (
    <>
      <Badge who={who} /> <small>{thread ? <samp>{thread}</samp> : "queued"}</small>
    </>
  );
}

function Goal({ playground, puzzle }: Props & { puzzle: Puzzle }) {
  const { runner, playhead, scheduler, schedule } = playground;
  const state = runner.state.value;
  const result = state.phase === "ended" && scheduler.isSettled.value ? state.result : undefined;
  const wins = !!result && isSolution(puzzle, result, schedule.value ?? "");
  const isOver = !!result && playhead.isAtEnd.value;
  return (
    <p class={wins && isOver ? "goal solved" : "goal"} role="status">
      <Icon name={wins && isOver ? "check" : "job"} size={14} />
      {wins && isOver ? (
        <span>
          <b>Solved, well done.</b> <Prose text={puzzle.moral} />
        </span>
      ) : (
        <span>
          <b>{isOver ? "Not this time." : "Your goal."}</b> <Prose text={puzzle.goal} />{" "}
          {wins ? <b>You are on course: play on to the end.</b> : isOver && "Undo, or start over."}
        </span>
      )}
    </p>
  );
}

function Action({ children, ...rest }: { children: ComponentChildren; title: string; onClick(): void; off?: boolean }) {
  // A disabled button would drop the focus.
  return (
    <button type="button" class="plain" title={rest.title} aria-disabled={rest.off} onClick={rest.onClick}>
      {children}
    </button>
  );
}

export function SchedulerBar({ playground }: Props) {
  const { scheduler, playhead, opened } = playground;
  const [cancels, setCancels] = useState(false);
  const group = useRef<HTMLFieldSetElement>(null);
  const { puzzle } = opened.value.lesson ?? {};
  const junction = scheduler.junction.value;
  const isCancelling = cancels && !puzzle;
  const choices: Turn[] = isCancelling
    ? (junction?.cancellations.slice(0, MOST_CANCELLATIONS).map((it) => ({ ...it, taken: false })) ?? [])
    : (junction?.turns ?? []);
  const choose = (turn: Turn | undefined) => {
    if (!turn) return;
    scheduler.choose(turn);
    setCancels(false);
  };

  // The button that has the focus may be gone at the next step.
  const hadFocus = group.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) group.current?.focus({ preventScroll: true });
  });

  const keys = useRef<Record<string, () => void>>({});
  keys.current = {
    u: () => scheduler.undo(),
    n: () => scheduler.skipToChoice(),
    c: () => setCancels(!cancels),
    ...Object.fromEntries(choices.slice(0, MOST_KEYS).map((turn, index) => [index + 1, () => choose(turn)])),
  };
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => isShortcut(event) && keys.current[event.key]?.();
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);

  const isAtEnd = playhead.isAtEnd.value;
  const leave = () => {
    scheduler.leave();
    document.getElementById("be-the-scheduler")?.focus({ preventScroll: true });
  };
  const whyNone = () => {
    if (!scheduler.isSettled.value) return "";
    if (isCancelling) return "No job is active.";
    if (isAtEnd) return playground.runner.active.value ? "The run has come no further yet." : "The run is over.";
    return junction ? "Nothing is left to choose." : "No choice is offered from here on.";
  };
  return (
    <section class="scheduler" aria-label="Be the scheduler" aria-busy={!scheduler.isSettled.value}>
      {puzzle && <Goal playground={playground} puzzle={puzzle} />}
      <header>
        <h2>{isCancelling ? "Cancel which job?" : "Who goes next?"}</h2>
        <Action title="Skip to the next real choice (N)" off={isAtEnd} onClick={() => scheduler.skipToChoice()}>
          Next choice
        </Action>
        {!puzzle && (
          <button
            type="button"
            class="plain"
            title="Cancel a job at this step (C)"
            aria-pressed={cancels}
            onClick={() => setCancels(!cancels)}
          >
            Cancel…
          </button>
        )}
        <Action title="Take back a choice (U)" off={!scheduler.history.value.length} onClick={() => scheduler.undo()}>
          Undo
        </Action>
        <Action title="Go back to the usual schedule" onClick={() => scheduler.startOver()}>
          Start over
        </Action>
        <button type="button" class="plain close" aria-label="Stop being the scheduler" onClick={leave}>
          <Icon name="cross" />
        </button>
      </header>
      <fieldset class="turns" ref={group} tabIndex={-1} aria-label="Choices">
        {choices.map((turn, index) => (
          <button key={index} type="button" aria-current={turn.taken} onClick={() => choose(turn)}>
            {index < MOST_KEYS && <kbd>{index + 1}</kbd>}{" "}
            {isCancelling && turn.who ? <Badge who={turn.who} /> : <TurnLabel {...turn} />}
          </button>
        ))}
        {choices.length === 0 && <p>{whyNone()}</p>}
      </fieldset>
      {!puzzle && (
        <p class="whence" role="status">
          {scheduler.note.value ?? "After your last choice, the run goes on in the usual order."}
        </p>
      )}
    </section>
  );
}
