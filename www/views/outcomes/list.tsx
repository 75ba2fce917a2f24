/** A list of outcomes, a page at a time, with a histogram of real runs beside it. */

import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { type Entry, linesOf } from "../../store/outcomes.ts";
import { formatCount, plural } from "../format.ts";
import { Icon } from "../icon.tsx";

const PAGE = 40;
const MOST_LINES = 8;
const LONGEST_LINE = 120;
/** Lines up to this long go side by side. */
const SHORT_LINE = 16;

interface ListProps {
  entries: Entry[];
  /** By key, how many real runs gave each. */
  tally?: Map<string, number>;
  /** The key of the one that is on the stage. */
  current?: string;
  onWatch(entry: Entry): void;
  /** What goes under an entry. */
  below?(entry: Entry): ComponentChildren;
}

const firstDifference = <T,>(one: ArrayLike<T>, other: ArrayLike<T>) => {
  let index = 0;
  while (index < one.length && one[index] === other[index]) index++;
  return index;
};

/** Of a long output, it shows the part where it first differs from `other`. */
function Excerpt({ entry, other }: { entry: Entry; other?: Entry }) {
  const [lines, masked, otherLines] = useMemo(
    () => [linesOf(entry.stdout), linesOf(entry.masked), linesOf(other?.masked ?? "")] as const,
    [entry, other],
  );
  const from = Math.max(0, Math.min(firstDifference(masked, otherLines) - 1, lines.length - MOST_LINES));
  const shown = lines.slice(from, from + MOST_LINES).map((line, index) => {
    const differs = firstDifference(line, otherLines[from + index] ?? "");
    const start = Math.max(0, Math.min(differs - LONGEST_LINE / 4, line.length - LONGEST_LINE));
    return `${start > 0 ? "…" : ""}${line.slice(start, start + LONGEST_LINE)}${line.length > start + LONGEST_LINE ? "…" : ""}`;
  });
  const skipped = (count: number) => count > 0 && <small>{`${plural(count, "more line")} `}</small>;
  return (
    <span class={shown.every((line) => line.length <= SHORT_LINE) ? "excerpt short" : "excerpt"}>
      {skipped(from)}
      {shown.map((line, index) => (
        <samp key={index}>{line} </samp>
      ))}
      {skipped(lines.length - from - shown.length)}
      {lines.length === 0 && <small>no output </small>}
      {entry.status !== "finished" && (
        <b class="ending" title={entry.reason}>
          {entry.status}{" "}
        </b>
      )}
      {entry.schedule === undefined && <small class="stray">seen only on real threads </small>}
    </span>
  );
}

function moveFocus(event: KeyboardEvent): void {
  const item = (event.currentTarget as Element).closest("li");
  const neighbour = { ArrowDown: item?.nextElementSibling, ArrowUp: item?.previousElementSibling }[event.key];
  if (!neighbour) return;
  event.preventDefault();
  neighbour.querySelector("button")?.focus();
}

export function OutcomeList({ entries, tally, current, onWatch, below }: ListProps) {
  const [filter, setFilter] = useState("");
  const [wantedPage, setPage] = useState(0);
  const isLong = entries.length > PAGE;
  const rows = useMemo(() => {
    const wanted = filter.trim().toLowerCase().replace(/\s+/g, " ");
    const matches = ({ stdout, status }: Entry) =>
      `${stdout} ${status}`.toLowerCase().replace(/\s+/g, " ").includes(wanted);
    const rows = entries.map((entry, index) => ({ entry, number: index + 1, runs: tally?.get(entry.key) ?? 0 }));
    // In a long list, what real threads gave would be lost among the pages.
    if (isLong && tally?.size) rows.sort((a, b) => b.runs - a.runs);
    return wanted ? rows.filter(({ entry }) => matches(entry)) : rows;
  }, [entries, tally, filter, isLong]);
  const pages = Math.max(1, Math.ceil(rows.length / PAGE));
  const page = Math.min(wantedPage, pages - 1);
  const mostRuns = Math.max(0, ...(tally?.values() ?? []));
  const turn = (by: number, label: string) => (
    <button type="button" class="plain" aria-label={label} onClick={() => setPage((page + by + pages) % pages)}>
      <Icon name="down" class={by < 0 ? "left" : "right"} />
    </button>
  );
  return (
    <div class="outcome-list" style={{ "--digits": String(entries.length).length }}>
      {isLong && (
        <div class="pager">
          <input
            type="search"
            aria-label="Filter the outcomes"
            placeholder="Filter"
            value={filter}
            onInput={({ currentTarget }) => {
              setFilter(currentTarget.value);
              setPage(0);
            }}
          />
          <span>
            {rows.length === 0
              ? "none"
              : `${formatCount(page * PAGE + 1)}–${formatCount(Math.min(rows.length, (page + 1) * PAGE))} of ${formatCount(rows.length)}`}
          </span>
          {turn(-1, "Previous page")}
          {turn(1, "Next page")}
        </div>
      )}
      <ul>
        {rows.slice(page * PAGE, (page + 1) * PAGE).map(({ entry, number, runs }) => (
          <li key={entry.key}>
            <button
              type="button"
              class="outcome"
              aria-current={entry.key === current}
              aria-disabled={entry.schedule === undefined}
              title={entry.schedule && "Watch this outcome"}
              onClick={() => entry.schedule && onWatch(entry)}
              onKeyDown={moveFocus}
            >
              <span class="number">{number}. </span>
              <Excerpt entry={entry} other={entries[number === 1 ? 1 : 0]} />
              {mostRuns > 0 && (
                <span class={runs > 0 ? "runs" : "runs none"} style={{ "--share": runs / mostRuns }}>
                  {formatCount(runs)}×
                </span>
              )}
            </button>
            {below?.(entry)}
          </li>
        ))}
      </ul>
    </div>
  );
}
