/** Flows as marbles: a line for each operator, with the values that it passed on. */

import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Playhead } from "../store/playhead.ts";
import type { Marble, Marbles } from "../store/trace.ts";
import { axisFormat, tint } from "./format.ts";
import { Icon } from "./icon.tsx";
import { Panel, type PanelProps } from "./panel.tsx";

function MarbleButton({ marble, playhead }: { marble: Marble; playhead: Playhead }) {
  const { value, who, thread, step } = marble;
  const description = `${value}${who ? ` #${who.id}` : ""} on ${thread}`;
  return (
    <button
      type="button"
      class={`marble ${tint(who?.colour)} ${step > playhead.step.value ? "future" : ""}`}
      title={description}
      aria-label={description}
      tabIndex={-1}
      data-step={step}
      aria-current={step === playhead.step.value}
      onClick={() => playhead.seek(step)}
    >
      <samp>{value}</samp> {who && <small>#{who.id}</small>}
    </button>
  );
}

function Diagram({ page: { strands, times }, playhead }: { page: Marbles; playhead: Playhead }) {
  const format = axisFormat(times, 0);
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">Operator</th>
          {times.map((time, column) => (
            <th key={column} scope="col">
              {format(time)}
            </th>
          ))}
          <td />
        </tr>
      </thead>
      <tbody>
        {strands.map(({ name, line, cut, marbles }, index) => (
          <tr key={index}>
            <th scope="row">
              <samp>{name}</samp> <small>line {line}</small>
            </th>
            {times.map((_, column) => {
              const marble = marbles.find((marble) => marble.column === column);
              return <td key={column}>{marble && <MarbleButton marble={marble} playhead={playhead} />}</td>;
            })}
            <td class="rest">{cut && <small>only the first 1,000 are traced</small>}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function PageTurn({ playhead, to, back = false }: { playhead: Playhead; to: number | undefined; back?: boolean }) {
  const label = back ? "Earlier values" : "Later values";
  return (
    <button type="button" class="plain" aria-label={label} disabled={!to} onClick={() => to && playhead.seek(to)}>
      <Icon name={back ? "previous" : "next"} />
    </button>
  );
}

export function Flow({ playhead, children }: PanelProps) {
  const body = useRef<HTMLDivElement>(null);
  const [recording, step] = [playhead.recording.value, playhead.step.value];
  const page = useMemo(() => recording?.playback.marbles(step), [recording, step]);
  const steps = useMemo(
    () => page?.strands.flatMap(({ marbles }) => marbles.map((marble) => marble.step)) ?? [],
    [page],
  );
  const latest = Math.max(...steps.filter((other) => other <= step));
  useEffect(() => {
    // Not `scrollIntoView`, which would move the whole page too.
    const [frame, marble] = [body.current, body.current?.querySelector(`[data-step="${latest}"]`)];
    if (!recording || !frame || !marble) return;
    const [outer, inner] = [frame.getBoundingClientRect(), marble.getBoundingClientRect()];
    const corner = frame.querySelector("th");
    frame.scrollBy(
      Math.min(inner.left - outer.left - (corner?.offsetWidth ?? 0) - 8, Math.max(0, inner.right - outer.right + 24)),
      Math.min(inner.top - outer.top - (corner?.offsetHeight ?? 0) - 4, Math.max(0, inner.bottom - outer.bottom + 6)),
    );
  }, [recording, latest]);
  useLayoutEffect(() => {
    const frame = body.current;
    const goToNeighbour = (event: KeyboardEvent) => {
      const later = Math.min(page?.later ?? Infinity, ...steps.filter((other) => other > step));
      const earlier = Math.max(page?.earlier ?? -Infinity, ...steps.filter((other) => other < step));
      const to = { ArrowDown: later, ArrowUp: earlier }[event.key] ?? Infinity;
      if (!Number.isFinite(to)) return;
      event.preventDefault();
      playhead.seek(to);
    };
    frame?.addEventListener("keydown", goToNeighbour);
    return () => frame?.removeEventListener("keydown", goToNeighbour);
  }, [page, steps, step, playhead]);
  const controls = (
    <>
      {(page?.earlier ?? page?.later) !== undefined && (
        <>
          <PageTurn playhead={playhead} to={page?.earlier} back />
          <PageTurn playhead={playhead} to={page?.later} />
        </>
      )}
      {children}
    </>
  );
  return (
    <Panel title="Flow" class="marbles" heading="what each operator emits" controls={controls} bodyRef={body}>
      {page?.strands.length ? (
        <Diagram page={page} playhead={playhead} />
      ) : (
        <p class="remark">No flow emits a value in this run.</p>
      )}
    </Panel>
  );
}
