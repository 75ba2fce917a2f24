/** The step at which two outcomes part, as it goes in each. */

import { useLayoutEffect, useState } from "preact/hooks";
import type { Entry, Outcomes } from "../../store/outcomes.ts";
import { type Parting as Found, findParting } from "../../store/parting.ts";
import { Phrases } from "../caption.tsx";
import { formatCount } from "../format.ts";

interface PartingProps {
  outcomes: Outcomes;
  /** In the order that gives them their numbers. */
  entries: Entry[];
  pair: [Entry, Entry];
  compareWith(rival: Entry): void;
  onJump(entry: Entry, step: number): void;
}

export function Parting({ outcomes: { source, debug }, entries, pair, compareWith, onJump }: PartingProps) {
  const [found, setFound] = useState<Found | Error>();
  const [own = "", theirs = ""] = pair.map(({ schedule }) => schedule);
  useLayoutEffect(() => {
    const search = new AbortController();
    const show = (found: Found | Error) => search.signal.aborted || setFound(found);
    setFound(undefined);
    findParting(source, debug, [own, theirs], search.signal).then(show, show);
    return () => search.abort();
  }, [source, debug, own, theirs]);
  const numberOf = (entry: Entry) => entries.indexOf(entry) + 1;
  const parting = found instanceof Error ? undefined : found;
  const change = (wanted: number) => {
    const past = wanted === numberOf(pair[0]) ? Math.sign(wanted - numberOf(pair[1])) : 0;
    const rival = entries[wanted + past - 1];
    if (rival?.schedule) compareWith(rival);
  };
  return (
    <div class="parting" aria-busy={!found}>
      <p>
        <label>
          Parts from outcome{" "}
          <input
            type="number"
            min={1}
            max={entries.length}
            value={numberOf(pair[1])}
            onChange={({ currentTarget }) => {
              change(currentTarget.valueAsNumber);
              currentTarget.valueAsNumber = numberOf(pair[1]);
            }}
          />
        </label>{" "}
        {parting ? <b>at step {formatCount(parting.step)}</b> : found instanceof Error && found.message}
      </p>
      {parting &&
        pair.map((entry, index) => {
          const caption = parting.captions[index];
          return (
            <button key={index} type="button" title="Go to that step" onClick={() => onJump(entry, parting.step)}>
              <span class="side">In {numberOf(entry)} </span>
              <span>{caption ? <Phrases phrases={caption} /> : "The run is over by then."}</span>
            </button>
          );
        })}
    </div>
  );
}
