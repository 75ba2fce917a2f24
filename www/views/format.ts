/** How numbers and names are written in every view. */

import type { Who } from "../store/trace.ts";

const whole = new Intl.NumberFormat("en");

export const formatCount = (count: number) => whole.format(count);

export const plural = (count: number, noun: string) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

export function formatTime(ms: number, decimals = 1): string {
  if (ms < 0.9995) return `${Math.round(ms * 1000)} µs`;
  if (ms < 1000) return `${ms.toFixed(decimals)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(decimals + 1)} s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${minutes} min ${seconds % 60} s`;
  return `${formatCount(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}

/** Writes the times of an axis with as few decimals as keep most of them apart. */
export function axisFormat(times: number[], least: number): (ms: number) => string {
  const distinct = (decimals: number) => new Set(times.map((ms) => formatTime(ms, decimals))).size;
  const decimals = [0, 1, 2].find((few) => few >= least && distinct(few) >= 0.7 * distinct(3)) ?? 3;
  return (ms) => formatTime(ms, decimals);
}

export const formatLeft = (ms: number) => (ms > 0 ? `${formatTime(Math.ceil(ms), 0)} left` : "due");

export const fullName = (who: Who) => `#${who.id} ${who.name}`;

/** The class that sets `--fill`, `--on-fill` and `--tone` to a coroutine's colours. */
export const tint = (colour: number | undefined) => `tint-${colour ?? 0}`;

export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));
