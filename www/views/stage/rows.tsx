/** Dispatchers with their gates and queues, and the rails from them to threads. */

import type { Cast, Scene } from "../../store/trace.ts";
import { tint } from "../format.ts";
import { CODE, firstFitting, Label, measure, NOTE, STRONG_NOTE, TITLE } from "../text.tsx";
import { arrowhead, type Box, bottom, middle, point, right, roundedPath } from "./geometry.ts";
import { GATE_RADIUS, type Layout, placeKey, type RowLayout } from "./layout.ts";
import { railLine } from "./route.ts";

const RING_CODE = { ...CODE, size: 11.5, weight: 600 };

export function Headings({ layout }: { layout: Layout }) {
  const { headerY: y, pad, width, format, columns } = layout;
  if (y === undefined) return null;
  const wide = format === "wide";
  return (
    <g>
      {wide && <Label x={pad} y={y} text="Dispatcher" />}
      <Label
        x={wide ? columns.gateX : pad}
        y={y}
        text={wide ? "Needs dispatch?" : "Dispatch?"}
        anchor={wide ? "middle" : "start"}
      />
      <Label x={(columns.trayLeft + columns.trayRight) / 2} y={y} text="Queue" anchor="middle" />
      <Label x={columns.cardX} y={y} text="Threads" />
      <path class="hairline" d={`M${pad} ${y + 18}H${width - pad}`} />
    </g>
  );
}

/** A rail that skips the queue appears once it has been taken. */
export function Rails({ layout, cast, step }: { layout: Layout; cast: Cast; step: number }) {
  const taken = cast.rails.filter((rail) => !rail.direct || rail.since <= step);
  return (
    <g>
      {[...layout.rows.values()].map(({ row, box, gate, tray }) => {
        const end = row.queues || !taken.some((rail) => rail.row === row.id) ? tray.x : gate.x;
        return <path key={row.id} class="rail" d={`M${box ? right(box) : gate.x - GATE_RADIUS} ${gate.y}H${end}`} />;
      })}
      {taken.map((rail) => {
        const [row, seat] = [layout.rows.get(rail.row), layout.seats.get(placeKey(rail.seat))];
        if (!row || !seat) return null;
        const line = railLine(layout, row, seat, rail.direct);
        return (
          <g key={`${rail.row} ${placeKey(rail.seat)} ${rail.direct}`}>
            <path class={rail.direct ? "rail direct" : "rail"} d={roundedPath(line)} />
            <path class="rail" d={arrowhead(line)} />
          </g>
        );
      })}
    </g>
  );
}

export function Tray({ box, note }: { box: Box; note?: string }) {
  const corners = [
    point(box.x, box.y),
    point(right(box), box.y),
    point(right(box), bottom(box)),
    point(box.x, bottom(box)),
  ];
  return (
    <g>
      <path class="tray" d={roundedPath(corners)} />
      {note && <Label {...middle(box)} text={note} anchor="middle" room={box.width - 12} />}
    </g>
  );
}

export const isOccupied = (scene: Scene, key: string) => scene.spots.some((spot) => placeKey(spot.place) === key);

interface RowProps {
  layout: Layout;
  at: RowLayout;
  cast: Cast;
  scene: Scene;
  /** Whether to name the ring that a dispatched token gets. */
  annotated: boolean;
}

export function DispatcherRow({ layout, at, cast, scene, annotated }: RowProps) {
  const { row, box, gate, tray } = at;
  const passed = scene.route?.gate?.row === row.id ? scene.route.gate : undefined;
  const bypassed = cast.rails.some((rail) => rail.direct && rail.row === row.id);
  const needed = passed?.needed ?? (row.queues && bypassed ? undefined : row.queues);
  const occupied = isOccupied(scene, placeKey({ kind: "queue", row: row.id }));
  const nameRoom = box ? box.width - 28 : right(tray) - layout.pad;
  const aboveY = gate.y - (box ? 32 : 35);
  const aboveFrom = box ? gate.x + 16 : layout.pad + measure(row.name, TITLE) + 12;
  const aboveTo = layout.format === "narrow" ? right(tray) : layout.columns.busX - 6;
  const explanations = row.gated
    ? ["no queue: runs on the calling thread", "no queue"]
    : ["its own code picks the thread", "no queue"];
  return (
    <g class={passed ? `row active ${tint(scene.subject?.colour)}` : "row"} data-row={row.name}>
      {box && <rect class="dispatcher" {...box} rx={10} />}
      <Label
        x={box ? box.x + 14 : layout.pad}
        y={box ? gate.y - 9 : aboveY}
        text={row.name}
        font={TITLE}
        room={nameRoom}
        class="ink"
      />
      {box && <Label x={box.x + 14} y={gate.y + 11} text={row.note} room={nameRoom + 8} />}
      {row.gated && (
        <g class="gate">
          <rect x={-16} y={-16} width={32} height={32} rx={6} transform={`translate(${gate.x} ${gate.y}) rotate(45)`} />
          <Label
            {...gate}
            text={needed === undefined ? "?" : needed ? "yes" : "no"}
            font={STRONG_NOTE}
            anchor="middle"
          />
        </g>
      )}
      {row.queues && <Tray box={tray} note={occupied ? undefined : "empty"} />}
      {!row.queues && !isOccupied(scene, placeKey({ kind: "gate", row: row.id })) && (
        <Label
          x={middle(tray).x}
          y={gate.y - 13}
          text={firstFitting(explanations, NOTE, tray.width + 24) ?? ""}
          anchor="middle"
        />
      )}
      {annotated && passed?.needed && row.queues && <RingLabel from={aboveFrom} to={aboveTo} y={aboveY} />}
    </g>
  );
}

function RingLabel({ from, to, y }: { from: number; to: number; y: number }) {
  const name = "DispatchedContinuation";
  const nameX = to - measure(name, RING_CODE);
  if (nameX < from) return null;
  const lead = firstFitting(["wrapped in a", "in a"], NOTE, nameX - 5 - from) ?? "";
  return (
    <g class="appears">
      <Label x={nameX - 5} y={y} text={lead} anchor="end" />
      <Label x={nameX} y={y} text={name} font={RING_CODE} class="toned" />
    </g>
  );
}
