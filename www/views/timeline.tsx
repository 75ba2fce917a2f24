/** Lanes of coroutines or threads. The axis counts steps, and is labelled with their times. */

import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Playhead } from "../store/playhead.ts";
import type { Slice, Timeline as Window } from "../store/trace.ts";
import { Choice } from "./choice.tsx";
import { axisFormat, clamp, formatCount, formatTime, tint } from "./format.ts";
import { Icon } from "./icon.tsx";
import type { PanelProps } from "./panel.tsx";
import { useSize } from "./size.ts";
import { arrowhead, point, roundedPath } from "./stage/geometry.ts";
import { Hatch } from "./stage/threads.tsx";
import { CODE, firstFitting, Label, measure, NOTE, STRONG_NOTE, TITLE } from "./text.tsx";
import { handleTransportKey } from "./transport.tsx";

const AXIS = 28;
const LANE = 30;
const BAR = 22;
const MARGIN = 20;
const TICK_SPACING = 110;
const MOST_STEPS = 400;
const FIRST_STEPS = 80;
const FEWEST_STEPS = 6;
const LANE_FONT = { ...TITLE, size: 13 };
const SLICE_CODE = { ...CODE, size: 11.5 };

const laneY = (lane: number) => (lane + 0.5) * LANE + 4;

type Scale = (step: number) => number;

function SliceMark({
  slice,
  x,
  y,
  hatch,
  left,
  right,
}: {
  slice: Slice;
  x: Scale;
  y: number;
  hatch: string;
  left: number;
  right: number;
}) {
  const { shape, label, colour } = slice;
  const [from, to] = [Math.max(left - 12, x(slice.from) + 0.5), Math.min(right + 12, x(slice.to) - 0.5)];
  const className = `slice ${shape} ${tint(colour)}`;
  if (shape === "done" || shape === "cancelled" || shape === "failed") {
    const name = shape === "done" ? "check" : shape === "failed" ? "cross" : "cancelled";
    return <Icon name={name} at={point(from + 9, y)} class={className} />;
  }
  const [start, end] = [Math.max(from, left), Math.min(to, right)];
  const font = shape === "running" ? SLICE_CODE : NOTE;
  const plated = shape === "suspended" || shape === "blocked";
  const text =
    firstFitting(
      [label, label.replace(/^(#\d+) .*/, "$1"), label.replace(/^worker-/, "w")],
      font,
      end - start - (plated ? 20 : 8),
    ) ?? "";
  const plate = measure(text, font) + 16;
  const bar = { x: from, y: y - BAR / 2, width: Math.max(1, to - from), height: BAR };
  return (
    <g class={className}>
      <title>{`${shape}: ${label}`}</title>
      {shape === "suspended" ? (
        <path class="wire" d={`M${from} ${y}H${to}`} />
      ) : (
        <rect
          class="bar"
          {...bar}
          rx={shape === "queued" ? BAR / 2 : shape === "blocked" ? 1 : 4}
          style={shape === "blocked" ? { fill: `url(#${hatch})` } : undefined}
        />
      )}
      {plated && text && (
        <rect
          class="plate"
          x={(start + end - plate) / 2}
          y={y - 9}
          width={plate}
          height={18}
          rx={shape === "blocked" ? 3 : 9}
        />
      )}
      <Label
        x={shape === "running" ? start + 5 : (start + end) / 2}
        y={y}
        text={text}
        font={font}
        anchor={shape === "running" ? "start" : "middle"}
        class=""
      />
    </g>
  );
}

/** The waits that take far longer than the window's usual step. */
function longGaps({ from, steps }: Window): { step: number; ms: number }[] {
  const gaps = steps.slice(1).map(({ time }, index) => ({ step: from + index, ms: time - (steps[index]?.time ?? 0) }));
  const usual = gaps.map(({ ms }) => ms).sort((a, b) => a - b)[gaps.length >> 1] ?? 0;
  return gaps.filter(({ ms }) => ms >= Math.max(10, 20 * usual));
}

function Lanes({
  data,
  x,
  left,
  right,
  height,
}: {
  data: Window;
  x: Scale;
  left: number;
  right: number;
  height: number;
}) {
  const [hatch, clip] = [useId(), useId()];
  const pitch = x(1) - x(0);
  return (
    <g>
      <Hatch id={hatch} />
      <clipPath id={clip}>
        <rect x={left} width={right - left + MARGIN} height={height} />
      </clipPath>
      <g clip-path={`url(#${clip})`}>
        {longGaps(data).map(({ step, ms }) => (
          <g key={step} class="gap">
            <rect x={x(step + 0.15)} y={-1} width={pitch * 0.7} height={height + 2} />
            <Label
              x={x(step + 0.5)}
              y={laneY(data.lanes.length) - 8}
              text={firstFitting([`+${formatTime(ms, 0)}`], NOTE, pitch * 1.4) ?? ""}
              anchor="middle"
            />
          </g>
        ))}
        {pitch >= 12 &&
          data.arrows.map(({ fromLane, fromStep, toLane, toStep }) => {
            const startX = Math.min(x(fromStep) + 6, x(toStep) - 9);
            const startY = laneY(fromLane) + (Math.sign(toLane - fromLane) * BAR) / 2;
            const line = [point(startX, startY), point(startX, laneY(toLane)), point(x(toStep), laneY(toLane))];
            return <path key={toStep} class="arrow" d={roundedPath(line) + arrowhead(line, 3)} />;
          })}
        {data.lanes.map((lane, index) =>
          lane.slices.map((slice) => (
            <SliceMark
              key={`${index} ${slice.from}`}
              slice={slice}
              x={x}
              y={laneY(index)}
              hatch={hatch}
              left={left}
              right={right}
            />
          )),
        )}
      </g>
      {data.lanes.map(({ name, colour }, index) => (
        <Label
          key={index}
          x={MARGIN}
          y={laneY(index)}
          text={name}
          font={colour ? LANE_FONT : CODE}
          room={left - MARGIN - 8}
          class={`toned ${tint(colour)}`}
        />
      ))}
      {data.hidden > 0 && (
        <Label x={MARGIN} y={laneY(data.lanes.length) - 8} text={`and ${formatCount(data.hidden)} more`} />
      )}
    </g>
  );
}

function Axis({
  data,
  x,
  left,
  right,
  playhead,
}: {
  data: Window;
  x: Scale;
  left: number;
  right: number;
  playhead: Playhead;
}) {
  const every = Math.ceil(TICK_SPACING / (x(1) - x(0)));
  const nowX = x(playhead.step.value + 0.5);
  const marks = data.steps
    .map(({ time }, index) => ({ time, step: data.from + index }))
    .filter(({ step }) => step % every === 0 && x(step) >= left && x(step) < right - 20);
  const format = axisFormat(
    marks.map(({ time }) => time),
    1,
  );
  const now = format(playhead.scene.value?.time ?? 0);
  const width = measure(now, STRONG_NOTE) + 14;
  const badgeX = Math.min(nowX, right + MARGIN - width / 2 - 2);
  const ticks = marks.filter(({ step }) => Math.abs(x(step) - badgeX) > width / 2 + 34);
  return (
    <g>
      <rect class="axis" width={right + MARGIN} height={AXIS} />
      {ticks.map(({ time, step }) => (
        <Label key={step} x={x(step)} y={AXIS / 2} text={format(time)} anchor="middle" />
      ))}
      {nowX >= left && nowX <= right && (
        <g class="now">
          <rect x={badgeX - width / 2} y={4} width={width} height={20} rx={5} />
          <Label x={badgeX} y={AXIS / 2} text={now} font={STRONG_NOTE} anchor="middle" class="" />
        </g>
      )}
    </g>
  );
}

/** `children` go at the end of the heading. */
export function Timeline({ playhead, children }: PanelProps) {
  const frame = useRef<HTMLDivElement>(null);
  const { width, height: room } = useSize(frame);
  const [by, setBy] = useState<"coroutines" | "threads">("coroutines");
  const [scrolled, setScrolled] = useState(0);
  const [view, setView] = useState(zoomIdentity);
  const [recording, step] = [playhead.recording.value, playhead.step.value];
  const slots = playhead.steps.value + 1;
  const [left, right] = [clamp(width * 0.3, 96, 150), width - MARGIN];
  const span = Math.min(slots, MOST_STEPS);
  const unit = Math.max(1, right - left) / span;
  const x: Scale = (at) => view.applyX(left + at * unit);
  const stepAt = (pixel: number) => clamp(Math.floor((view.invertX(pixel) - left) / unit), 0, slots - 1);

  const zooming = useMemo(
    () =>
      zoom<HTMLDivElement, unknown>()
        .filter((event) =>
          event.type === "wheel" ? event.ctrlKey || event.metaKey : !event.button && event.touches?.length !== 1,
        )
        .on("zoom", (event) => setView(event.transform)),
    [],
  );
  const target = () => select(frame.current as HTMLDivElement);
  useLayoutEffect(() => {
    zooming
      .extent([
        [left, 0],
        [right, 0],
      ])
      .translateExtent([
        [left, 0],
        [left + slots * unit, 0],
      ])
      .scaleExtent([1, Math.max(1, span / FEWEST_STEPS)]);
    target().call(zooming).on("dblclick.zoom", null).call(zooming.scaleBy, 1);
  }, [zooming, left, right, slots, span, unit]);
  const measured = width > 0;
  useLayoutEffect(() => {
    if (measured) target().call(zooming.scaleTo, span / FIRST_STEPS, [left, 0]);
  }, [measured, recording?.playback]);
  useLayoutEffect(() => {
    const [start, end] = [step, step + 1].map((at) =>
      zoomTransform(frame.current as Element).applyX(left + at * unit),
    ) as [number, number];
    if (start < left || end > right + 1)
      target().call(zooming.translateTo, left + step * unit, 0, [left + (right - left) / 5, 0]);
  }, [step, width, recording?.playback]);

  const [first, last] = [stepAt(left), stepAt(right)];
  const data = useMemo(
    () => recording?.playback.timeline(first, last + 1, by === "threads"),
    [recording, first, last, by],
  );
  const height = Math.max(room - AXIS, ((data?.lanes.length ?? 0) + 0.7) * LANE + 4);
  const lanes = useMemo(
    () => data && <Lanes data={data} x={x} left={left} right={right} height={height} />,
    [data, view, unit, left, right, height],
  );
  const activeLane = data?.steps[step - data.from]?.lane;
  useLayoutEffect(() => {
    if (activeLane === undefined || !frame.current) return;
    const y = laneY(activeLane);
    frame.current.scrollTop = clamp(frame.current.scrollTop, y + LANE / 2 + AXIS - room, y - LANE / 2 - 4);
  }, [activeLane, room]);
  const seekTo = (event: MouseEvent) => {
    const pixel = event.clientX - (frame.current?.getBoundingClientRect().left ?? 0);
    if (pixel >= left) playhead.seek(stepAt(pixel));
  };
  const zoomBy = (factor: number) => target().call(zooming.scaleBy, factor, [clamp(x(step), left, right), 0]);
  const panBy = (share: number) => target().call(zooming.translateBy, ((left - right) * share) / view.k, 0);
  const handleKey = (event: KeyboardEvent) => {
    const pans = event.shiftKey ? { ArrowLeft: () => panBy(-0.5), ArrowRight: () => panBy(0.5) } : {};
    const zooms = { "+": () => zoomBy(2), "=": () => zoomBy(2), "-": () => zoomBy(0.5), 0: () => zoomBy(1 / view.k) };
    const actions: Record<string, (() => void) | undefined> = { ...pans, ...zooms };
    const action = event.ctrlKey || event.metaKey ? undefined : actions[event.key];
    if (!action) return handleTransportKey(playhead, event);
    event.preventDefault();
    action();
  };
  return (
    <section class="timeline" aria-label="Timeline">
      <header>
        <h2>Timeline</h2>
        <Choice
          label="Lanes"
          options={{ coroutines: "Coroutines", threads: "Threads" }}
          value={by}
          onChange={(lanes) => setBy(lanes)}
        />
        <button type="button" class="plain" aria-label="Zoom out" onClick={() => zoomBy(0.5)}>
          <Icon name="minus" />
        </button>
        <button type="button" class="plain fit" onClick={() => zoomBy(1 / view.k)}>
          Fit
        </button>
        <button
          type="button"
          class="plain"
          aria-label="Zoom in"
          title="Zoom in (+ or Ctrl+wheel); drag or Shift+arrows to pan"
          onClick={() => zoomBy(2)}
        >
          <Icon name="plus" />
        </button>
        {children}
      </header>
      <div
        class="lanes"
        ref={frame}
        role="slider"
        aria-label="Step on the timeline"
        aria-valuemax={slots - 1}
        aria-valuenow={step}
        tabIndex={0}
        onClick={seekTo}
        onScroll={(event) => setScrolled(event.currentTarget.scrollTop)}
        onKeyDown={handleKey}
      >
        {data && width > 0 && (
          <svg
            class="drawing"
            role="img"
            aria-label={`Lanes of ${by} for steps ${first} to ${last}`}
            width={width}
            height={AXIS + height}
          >
            <g transform={`translate(0 ${AXIS})`}>
              {activeLane !== undefined && (
                <rect
                  class={`active-lane ${tint(playhead.scene.value?.subject?.colour)}`}
                  y={laneY(activeLane) - LANE / 2}
                  width={width}
                  height={LANE}
                />
              )}
              {lanes}
            </g>
            {x(step + 0.5) >= left && <path class="now-line" d={`M${x(step + 0.5)} ${AXIS - 4}v${height + 4}`} />}
            <g transform={`translate(0 ${scrolled})`}>
              <Axis data={data} x={x} left={left} right={right} playhead={playhead} />
            </g>
          </svg>
        )}
      </div>
    </section>
  );
}
