/** A deck's Kotlin fence: the options on its first line, and how to write one. */

import type { Settings } from "../store/runner.ts";

const OPTION = /([\w-]+)(?:=(?:"([^"]*)"|'([^']*)'|([^\s}]*)))?/g;

/** The same languages as `coroscope check` takes. */
export const isKotlin = (info: string) => /^(\{\s*\.)?(kotlin|kt)(?![^\s{}[,:])/i.test(info);

export function optionsIn(info: string): Map<string, string> {
  const options = [...info.matchAll(OPTION)].slice(1);
  return new Map(options.map(([, name = "", ...values]) => [name, values.find((value) => value !== undefined) ?? ""]));
}

export function withStops(info: string, stops: number[]): string {
  const others = info.replace(OPTION, (option, name) => (name === "stops" ? "" : option)).trimEnd();
  return stops.length > 0 ? `${others} stops="${stops.join(" ")}"` : others;
}

export function fence(info: string, code: string): string {
  const mark = info.includes("`") ? "~" : "`";
  const runs = code.match(new RegExp(`${mark}+`, "g")) ?? [];
  const line = mark.repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), 3));
  return `${line}${info}\n${code}\n${line}`;
}

/** A deck of one slide. */
export function snippetDeck(source: string, { seed, debug, schedule }: Settings): string {
  const info = ["kotlin", seed > 0 && `seed=${seed}`, schedule && `schedule="${schedule}"`, debug && "debug"];
  return `${fence(info.filter(Boolean).join(" "), source)}\n`;
}
