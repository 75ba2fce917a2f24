/** Channels, shared flows and state flows, with the values in their buffers. */

import type { Conduit, ConduitState, Parcel, Scene } from "../../store/trace.ts";
import { formatCount, plural, tint } from "../format.ts";
import { Icon } from "../icon.tsx";
import { CODE, firstFitting, fit, Label, measure, NOTE, TITLE } from "../text.tsx";
import { type Box, point, right } from "./geometry.ts";
import type { Layout } from "./layout.ts";
import { INSET } from "./placement.ts";

const PARCEL_HEIGHT = 22;
const WIDEST_PARCEL = 150;
const GAP = 4;
const MORE_WIDTH = 40;

/** From long to short. */
function kindNotes({ kind, capacity }: Conduit): string[] {
  if (kind === "stateFlow") return ["StateFlow"];
  const name = kind === "channel" ? "Channel" : "SharedFlow";
  const size =
    capacity === undefined ? "unlimited" : capacity === 0 ? "no buffer" : `room for ${formatCount(capacity)}`;
  return [`${name}, ${size}`, size];
}

function statusNote({ kind, capacity }: Conduit, { status, held, subscribers }: ConduitState): string {
  if (status === "unmade") return "not made yet";
  if (status === "unrecorded") return "no longer traced";
  if (status !== "open") return status;
  if (kind !== "channel") return plural(subscribers, "subscriber");
  return held > 0 && held === capacity ? "full" : "";
}

function withStates(layout: Layout, scene: Scene) {
  return layout.conduits.flatMap((at) => {
    const state = scene.conduits.find(({ id }) => id === at.conduit.id);
    const hasNamesake = layout.conduits.some((other) => other !== at && other.conduit.name === at.conduit.name);
    return state ? [{ ...at, state, hasNamesake }] : [];
  });
}

export function describeConduits(layout: Layout, scene: Scene): string[] {
  return withStates(layout, scene).map(({ conduit, state }) => {
    const contents = state.values.map(({ text }) => text).join(", ") || "nothing";
    return [`${conduit.name} holds ${contents}`, statusNote(conduit, state)].filter(Boolean).join(", ");
  });
}

const parcelWidth = ({ text }: Parcel, room: number) =>
  Math.max(26, measure(fit(text, CODE, Math.min(room, WIDEST_PARCEL) - 14), CODE) + 14);

function ParcelMark({ parcel, x, y, width }: { parcel: Parcel; x: number; y: number; width: number }) {
  return (
    <g class={`parcel ${tint(parcel.who?.colour)}`}>
      <rect class="parcel-body" x={x} y={y - PARCEL_HEIGHT / 2} width={width} height={PARCEL_HEIGHT} rx={5} />
      <Label x={x + width / 2} y={y} text={parcel.text} font={CODE} room={width - 13} anchor="middle" class="ink" />
    </g>
  );
}

/** As in a dispatcher's queue, the front is at the right. */
function Buffer({ tray, conduit, state }: { tray: Box; conduit: Conduit; state: ConduitState }) {
  const y = tray.y + tray.height / 2;
  const marks = [];
  let edge = right(tray) - GAP;
  for (const [index, parcel] of state.values.entries()) {
    const room = edge - tray.x - GAP - (index + 1 < state.held ? MORE_WIDTH : 0);
    const width = parcelWidth(parcel, index === 0 ? room : WIDEST_PARCEL);
    if (width > room) break;
    marks.push(<ParcelMark key={index} parcel={parcel} x={edge - width} y={y} width={width} />);
    edge -= width + GAP;
  }
  const more = state.held - marks.length;
  const free = more > 0 || state.status !== "open" ? 0 : (conduit.capacity ?? 0) - state.held;
  const sockets = Array.from({ length: Math.min(free, Math.floor((edge - tray.x) / (26 + GAP))) }, (_, index) => index);
  return (
    <g class="buffer">
      <rect class="well" {...tray} rx={8} />
      {marks}
      {more > 0 && <Label x={edge - 2} y={y} text={`+${formatCount(more)}`} anchor="end" />}
      {sockets.map((index) => (
        <rect key={index} class="socket" x={edge - 26 - index * (26 + GAP)} y={y - 11} width={26} height={22} rx={5} />
      ))}
    </g>
  );
}

interface CardProps {
  box: Box;
  conduit: Conduit;
  state: ConduitState;
  /** Whether another on the stage has the same name. */
  hasNamesake: boolean;
}

function ConduitCard({ box, conduit, state, hasNamesake }: CardProps) {
  const place = hasNamesake && conduit.line > 0 ? [`line ${conduit.line}`] : [];
  const notes = [...kindNotes(conduit).map((note) => [...place, note].join(", ")), ...place];
  const [left, end, titleY, y] = [box.x + INSET, right(box) - INSET, box.y + 17, box.y + 46];
  const status = statusNote(conduit, state);
  const room = end - left - 20 - measure(status, NOTE) - 10;
  const name = fit(conduit.name, TITLE, room);
  const nameWidth = measure(name, TITLE) + 8;
  const { passing } = state;
  const buffered = conduit.capacity !== 0;
  // A value that is on its way out, or past the buffer, has the right end.
  const exit = buffered && conduit.kind === "channel" ? Math.min(110, (end - left) * 0.3) : 0;
  const width = passing ? parcelWidth(passing, exit ? exit - 8 : end - left) : 0;
  const x = exit ? end - width : buffered ? left + GAP : (left + end - width) / 2;
  return (
    <g class={`conduit ${state.status} ${state.active ? "active" : ""}`} data-conduit={conduit.name}>
      <rect class="card" {...box} rx={12} />
      <Icon name={conduit.kind === "channel" ? "channel" : "flow"} at={point(left + 7, titleY)} class="muted" />
      <Label x={left + 20} y={titleY} text={name} font={TITLE} class="ink" />
      <Label x={left + 20 + nameWidth} y={titleY + 0.7} text={firstFitting(notes, NOTE, room - nameWidth) ?? ""} />
      <Label x={end} y={titleY + 0.7} text={status} anchor="end" />
      {(!buffered || exit > 0) && (
        <path class="rail" d={`M${buffered ? end - exit : left} ${y}H${end}m-5 -5l5 5l-5 5`} />
      )}
      {buffered && (
        <Buffer tray={{ x: left, y: y - 15, width: end - left - exit, height: 30 }} {...{ conduit, state }} />
      )}
      {passing && <ParcelMark parcel={passing} x={x} y={y} width={width} />}
      {state.lost && <path class="lost" d={`M${x - 2} ${y + 8}l${width + 4} -16`} />}
    </g>
  );
}

export function Conduits({ layout, scene }: { layout: Layout; scene: Scene }) {
  return (
    <g class={tint(scene.subject?.colour)}>
      {withStates(layout, scene).map((card) => (
        <ConduitCard key={card.conduit.id} {...card} />
      ))}
    </g>
  );
}
