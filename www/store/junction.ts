/** The choices between one step and the next, in a run that follows a schedule. */

import type { Fork, Way } from "../engine/index.ts";
import type { Playback, Who } from "./trace.ts";

export interface Turn {
  who?: Who;
  /** None for a pool's task that has yet to start. */
  thread?: string;
  schedule: string;
  /** Whether it makes the next step of the present run. */
  taken: boolean;
}

export interface Junction {
  /** The step that it follows. */
  step: number;
  turns: Turn[];
  cancellations: { who: Who; schedule: string }[];
}

/** The index of the first fork that comes after a step. */
function firstAfter(playback: Playback, forks: Fork[], step: number): number {
  let [low, high] = [0, forks.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (playback.stepsWithin(forks[middle]?.events ?? 0) < step) low = middle + 1;
    else high = middle;
  }
  return low;
}

function keyed({ ways }: Fork): [string, Way][] {
  let unnamed = 0;
  const key = ({ thread, coroutine }: Way) =>
    thread === undefined ? `task ${coroutine ?? `no. ${unnamed++}`}` : `thread ${thread}`;
  return ways.map((way) => [key(way), way]);
}

/**
 * Threads do things between two steps that are not shown, such as taking a lock. Each way is therefore taken at the
 * first of those forks that offers it; and it is offered only if the last one still does.
 */
function waysAmong(forks: Fork[]): Way[] {
  const earliest = new Map<string, string>();
  let latest: [string, Way][] = [];
  for (const fork of forks) {
    for (const [key, { taken, thread }] of latest) if (taken && thread === undefined) earliest.delete(key);
    latest = keyed(fork);
    for (const [key, { schedule }] of latest) if (!earliest.has(key)) earliest.set(key, schedule);
  }
  return latest.map(([key, way]) => ({ ...way, schedule: earliest.get(key) ?? way.schedule }));
}

/** The first at or after a step. Steps that are parts of one operation have none between them. */
export function junctionFrom(playback: Playback, forks: Fork[], from: number): Junction | undefined {
  const start = firstAfter(playback, forks, from);
  const first = forks[start];
  if (!first) return undefined;
  const step = playback.stepsWithin(first.events);
  const { threads, coroutines, cancellable, limitedFront } = playback.field(step);
  const next = playback.scene(step + 1);
  const hasNext = next.step > step;

  const turns: Turn[] = [];
  for (const { thread, coroutine, schedule, taken } of waysAmong(
    forks.slice(start, firstAfter(playback, forks, step + 1)),
  )) {
    if (taken && (!hasNext || next.action === "stalls")) continue;
    if (thread !== undefined) {
      const { name = `thread ${thread}`, who, idle } = threads.find((contender) => contender.thread === thread) ?? {};
      if (idle && !taken) continue;
      turns.push({ who: who ?? (taken ? next.subject : undefined), thread: name, schedule, taken });
      continue;
    }
    const who = coroutine === undefined ? limitedFront : coroutines.find(({ id }) => id === coroutine);
    if (!who || !turns.some((turn) => turn.who === who)) turns.push({ who, schedule, taken });
  }
  // In an order that stays put from step to step.
  turns.sort((a, b) => (a.who?.id ?? 0) - (b.who?.id ?? 0) || (a.thread ?? "").localeCompare(b.thread ?? ""));
  const active = coroutines.filter(({ id }) => cancellable.includes(id));
  return { step, turns, cancellations: active.map((who) => ({ who, schedule: first.cancel + who.id })) };
}

/** The first step from this one on after which more than one could go. */
export function choiceFrom(playback: Playback, forks: Fork[], from: number): number | undefined {
  for (let index = firstAfter(playback, forks, from); index < forks.length; ) {
    const step = playback.stepsWithin(forks[index]?.events ?? 0);
    const end = firstAfter(playback, forks, step + 1);
    const mayChoose = (forks[end - 1]?.ways.length ?? 0) > 1;
    if (mayChoose && (junctionFrom(playback, forks, step)?.turns.length ?? 0) > 1) return step;
    index = end;
  }
  return undefined;
}
