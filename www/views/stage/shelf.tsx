/** The shelf of suspended coroutines, and the Done tray. Their tokens are drawn with all the others. */

import type { Compartment, Scene } from "../../store/trace.ts";
import { formatLeft, tint } from "../format.ts";
import { Icon, type IconName } from "../icon.tsx";
import { CODE, firstFitting, Label, measure, NOTE, TITLE } from "../text.tsx";
import { bottom, point, right } from "./geometry.ts";
import { type BinLayout, type Layout, placeKey } from "./layout.ts";
import { binAt, INSET, type Placed, type Placement } from "./placement.ts";
import { isOccupied } from "./rows.tsx";

/** An icon, and titles from long to short. */
const COMPARTMENTS: Record<Compartment, [IconName, ...string[]]> = {
  start: ["waiting", "Waiting to be started", "Not started"],
  timer: ["clock", "Waiting for a timer", "Timer"],
  job: ["job", "Waiting for a job", "Job"],
  children: ["children", "Waiting for children", "Children"],
  channel: ["channel", "Waiting on a channel", "Channel"],
  select: ["select", "Waiting in select", "Select"],
  mutex: ["key", "Waiting for a mutex", "Mutex"],
  semaphore: ["key", "Waiting for a permit", "Permit"],
  flow: ["flow", "Waiting on a flow", "Flow"],
  cancellation: ["cancelled", "Waiting to be cancelled", "Cancellation"],
  callback: ["callback", "Waiting for a callback", "Callback"],
};

function None({ bin }: { bin: BinLayout }) {
  return <Label x={bin.box.x + INSET + 2} y={bin.lines[0] ?? 0} text="none" class="dimmed" />;
}

export function Shelf({ layout, scene }: { layout: Layout; scene: Scene }) {
  if (!layout.shelf) return null;
  const { box, titleY, compartments } = layout.shelf;
  const justLeft = scene.route && placeKey(scene.route.from);
  const noteX = box.x + INSET + 28 + measure("Suspended", TITLE);
  return (
    <g class="shelf">
      <rect class="card" {...box} rx={12} />
      <Icon name="pause" at={point(box.x + INSET + 7, titleY)} class="ink" />
      <Label x={box.x + INSET + 20} y={titleY} text="Suspended" font={TITLE} class="ink" />
      <Label x={noteX} y={titleY + 0.7} text="these hold no thread" room={right(box) - noteX} />
      {[...compartments].map(([compartment, bin]) => {
        const [icon, ...titles] = COMPARTMENTS[compartment];
        const { x, y, width } = bin.box;
        const key = placeKey({ kind: "shelf", compartment });
        return (
          <g key={compartment} data-compartment={compartment}>
            <path class="hairline" d={`M${x + width} ${y}H${x}${x > box.x ? `V${bottom(bin.box)}` : ""}`} />
            <Icon name={icon} at={point(x + INSET + 7, bin.titleY)} class="muted" />
            <Label x={x + INSET + 20} y={bin.titleY} text={firstFitting(titles, NOTE, width - 2 * INSET - 16) ?? ""} />
            {!isOccupied(scene, key) && key !== justLeft && <None bin={bin} />}
          </g>
        );
      })}
    </g>
  );
}

export function DoneTray({ layout: { done }, scene }: { layout: Layout; scene: Scene }) {
  if (!done) return null;
  return (
    <g>
      <rect class="done-tray" {...done.box} rx={12} />
      <Icon name="check" at={point(done.box.x + INSET + 7, done.titleY)} class="muted" />
      <Label x={done.box.x + INSET + 20} y={done.titleY} text="Done" font={TITLE} />
      {!isOccupied(scene, placeKey({ kind: "done" })) && <None bin={done} />}
    </g>
  );
}

/** What each token that has a line to itself waits for. */
export function WaitNotes({ layout, placement }: { layout: Layout; placement: Placement }) {
  return (
    <g>
      {placement.tokens.map((placed) => {
        const bin = placed.alone && binAt(layout, placed.place);
        return bin && <WaitNote key={placed.mark.token.who.id} placed={placed} end={right(bin.box) - INSET - 2} />;
      })}
    </g>
  );
}

function WaitNote({ placed: { x, y, mark }, end }: { placed: Placed; end: number }) {
  const { note = "", timer, who } = mark.token;
  const start = x + mark.width / 2 + 12;
  const room = end - start;
  if (!timer) return <Label x={start} y={y} text={firstFitting([note], NOTE, room) ?? ""} />;
  const left = formatLeft(timer.left);
  return (
    <g class={tint(who.colour)}>
      <Label
        x={start}
        y={y - 6}
        text={firstFitting([note], CODE, room - measure(left, NOTE) - 10) ?? ""}
        font={CODE}
        class="ink"
      />
      <Label x={end} y={y - 6} text={left} anchor="end" room={room + 8} class="toned" />
      <rect class="timer-track" x={start} y={y + 6} width={Math.max(0, room)} height={4} rx={2} />
      <rect
        class="timer-left"
        x={start}
        y={y + 6}
        width={Math.max(0, (room * timer.left) / (timer.length || 1))}
        height={4}
        rx={2}
      />
    </g>
  );
}
