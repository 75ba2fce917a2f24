/** The Outcomes panel. It searches the editor's text for as long as it is open. */

import { useComputed } from "@preact/signals";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { type Entry, LIVE_RUNS, Outcomes } from "../store/outcomes.ts";
import { plural } from "../views/format.ts";
import { Laws } from "../views/outcomes/laws.tsx";
import { OutcomeList } from "../views/outcomes/list.tsx";
import { Parting } from "../views/outcomes/parting.tsx";
import { Panel, type PanelProps } from "../views/panel.tsx";
import type { Playground } from "./playground.ts";

/** Up to this many are put in the order of their text, once the search is over. */
const MOST_SORTED = 200;
const collator = new Intl.Collator("en", { numeric: true });

interface Props {
  playground: Playground;
  outcomes: Outcomes;
}

function Summary({ playground, outcomes }: Props) {
  const [searching, count] = [outcomes.searching.value, outcomes.entries.value.length];
  const [runs, target] = [outcomes.liveRuns.value, outcomes.liveTarget.value];
  const [isAsked, setAsked] = useState(false);
  if (searching.phase === "failed") return <p class="remark">{searching.message}</p>;

  const isSearching = searching.phase === "searching";
  const schedules = plural(outcomes.schedules.value, "schedule");
  const found = outcomes.entries.value.filter(({ schedule }) => schedule !== undefined).length;
  const verdict = outcomes.complete.value
    ? `Exactly ${plural(found, "outcome")}`
    : count > 0
      ? `At least ${plural(count, "outcome")}`
      : "No outcome yet";
  const explanation = isSearching
    ? `Searching: ${schedules} so far.`
    : outcomes.complete.value
      ? "No schedule of the threads gives another."
      : `${searching.whyIncomplete ?? "Real threads gave one that the search did not."} It tried ${schedules}.`;
  const liveFault = outcomes.liveFault.value ?? (isAsked && playground.obstacle.value);
  const runLive = () => {
    setAsked(true);
    if (playground.obstacle.peek()) return;
    // Live runs take turns, and this one may never end.
    if (playground.settings.peek().mode === "live") playground.runner.stop();
    void outcomes.runLive();
  };
  return (
    <div class="summary" data-phase={searching.phase}>
      <div role="status" aria-busy={isSearching}>
        <h3>{verdict}</h3>
        <p>{explanation}</p>
      </div>
      {isSearching && (
        <progress aria-label="Search" max={searching.budgetMs} value={performance.now() - searching.startedAt} />
      )}
      <div class="actions">
        {(isSearching || searching.canGoOn) && (
          <button type="button" onClick={() => (isSearching ? outcomes.stopSearch() : outcomes.search())}>
            {isSearching ? "Stop searching" : "Search longer"}
          </button>
        )}
        <button type="button" onClick={() => (target ? outcomes.stopLive() : runLive())}>
          {target ? "Stop running" : `Run ${LIVE_RUNS} ${runs > 0 ? "more " : ""}times`}
        </button>
        <span role="status" aria-busy={!!target}>
          {target ? `${runs} of ${plural(target, "run")}` : runs > 0 && plural(runs, "run")} on real threads
        </span>
      </div>
      {liveFault && (
        <p class="fault" role="alert">
          <strong>Real threads cannot run here.</strong> {liveFault}
        </p>
      )}
    </div>
  );
}

function Results({ playground: { runner, scheduler, stale }, outcomes }: Props) {
  const [found, tally] = [outcomes.entries.value, outcomes.tally.value];
  const isOver = outcomes.searching.value.phase === "over";
  const entries = useMemo(
    () =>
      isOver && found.length <= MOST_SORTED ? found.toSorted((a, b) => collator.compare(a.masked, b.masked)) : found,
    [found, isOver],
  );
  const state = runner.state.value;
  const identify = outcomes.identify.value;
  const shown = useMemo(() => (state.phase === "ended" ? identify?.(state.result).key : undefined), [state, identify]);
  /** The keys of the outcome that was chosen last, and of the one that it is compared with. */
  const [pair, setPair] = useState<{ chosen?: string; rival?: string }>({});

  const watch = ({ schedule }: Entry, step?: number) =>
    schedule && scheduler.watch(schedule, "This is the schedule of the outcome that you chose.", step);
  const choose = (entry: Entry) => {
    if (entry.key !== pair.chosen) setPair({ chosen: entry.key, rival: pair.chosen ?? shown });
    watch(entry);
  };
  const comparison = (entry: Entry) => {
    if (entry.key !== pair.chosen) return null;
    const others = entries.filter((other) => other !== entry && other.schedule !== undefined);
    const rival = others.find(({ key }) => key === pair.rival) ?? others[0];
    const compareWith = ({ key }: Entry) => setPair({ ...pair, rival: key });
    return rival && <Parting {...{ outcomes, entries, compareWith }} pair={[entry, rival]} onJump={watch} />;
  };
  return (
    <>
      {isOver && <Laws entries={entries} complete={outcomes.complete.value} />}
      <OutcomeList
        entries={entries}
        tally={tally}
        current={stale.value ? undefined : shown}
        onWatch={choose}
        below={comparison}
      />
    </>
  );
}

export function OutcomesPanel({ playground, children }: PanelProps & { playground: Playground }) {
  const source = playground.editor.restingSource.value;
  const debug = useComputed(() => playground.settings.value.debug).value;
  const outcomes = useMemo(() => new Outcomes(source, debug), [source, debug]);
  useLayoutEffect(() => {
    void outcomes.search();
    return () => outcomes.destroy();
  }, [outcomes]);
  return (
    <Panel title="Outcomes" class="outcomes" heading="all that it can print" controls={children}>
      <div key={`${debug} ${source}`} inert={source !== playground.editor.source.value}>
        <Summary playground={playground} outcomes={outcomes} />
        <Results playground={playground} outcomes={outcomes} />
      </div>
    </Panel>
  );
}
