/** What holds in every outcome, and what does not. */

import { useMemo } from "preact/hooks";
import { lawsOf } from "../../store/laws.ts";
import { type Entry, linesOf } from "../../store/outcomes.ts";
import type { Phrase } from "../../store/trace.ts";
import { Phrases } from "../caption.tsx";

function Group({ title, sentences }: { title: string; sentences: Phrase[][] }) {
  if (sentences.length === 0) return null;
  return (
    <>
      <dt>{title}</dt>
      {sentences.map((sentence, index) => (
        <dd key={index}>
          <Phrases phrases={sentence} />
        </dd>
      ))}
    </>
  );
}

/** Only a complete set of outcomes shows that something always holds. */
export function Laws({ entries, complete }: { entries: Entry[]; complete: boolean }) {
  const { shared, varying } = useMemo(
    () => lawsOf(entries.map(({ status, masked }) => ({ status, lines: linesOf(masked) }))),
    [entries],
  );
  if (shared.length + varying.length === 0) return null;
  return (
    <dl class="laws">
      <Group title={complete ? "Always" : "So far"} sentences={shared} />
      <Group title="Varies" sentences={varying} />
    </dl>
  );
}
