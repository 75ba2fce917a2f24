/** Where the tokens of one scene lie on the stage. */

import type { Place, Scene, Spot, Token } from "../../store/trace.ts";
import { formatCount } from "../format.ts";
import { measure, STRONG_NOTE } from "../text.tsx";
import { type Mark, markFor } from "../token.tsx";
import { type Box, middle, type Point, point, right } from "./geometry.ts";
import { type BinLayout, type Layout, placeKey, type SeatLayout } from "./layout.ts";

const GAP = 6;
const OVERLAP = 7;
export const INSET = 14;
/** What a token leaves for the note beside it. */
const NOTE_ROOM = 96;

export interface Placed extends Point {
  mark: Mark;
  place: Place;
  /** Whether it has its line to itself, with room for a note. */
  alone: boolean;
}

/** Stands for the coroutines in a place that found no room. */
export interface Overflow extends Point {
  text: string;
  place: Place;
}

export interface Placement {
  tokens: Placed[];
  overflows: Overflow[];
}

interface Line {
  start: number;
  y: number;
}

const overflowText = (count: number) => `+${formatCount(count)}`;
const counted = (tokens: Token[]) => tokens.reduce((sum, token) => sum + token.count, 0);

/** Fills lines with tokens, which lose their names before any is left out. `direction` is -1 in a queue. */
function flow({ place, tokens, total }: Spot, lines: Line[], room: number, direction: 1 | -1): Placement {
  const fill = (nameRoom: number): Placement => {
    const placed: Placed[] = [];
    let [line, used, left] = [0, 0, total];
    const at = (width: number) =>
      point((lines[line]?.start ?? 0) + direction * (used + width / 2), lines[line]?.y ?? 0);
    for (const token of tokens) {
      const mark = markFor(token, nameRoom);
      if (used > 0 && used + mark.width > room && line < lines.length - 1) [line, used] = [line + 1, 0];
      const more = left > token.count && line === lines.length - 1;
      const reserved = more ? GAP + measure(overflowText(left - token.count), STRONG_NOTE) : 0;
      if (used + mark.width + reserved > room) break;
      placed.push({ ...at(mark.width), mark, place, alone: false });
      used += mark.width + GAP;
      left -= token.count;
    }
    const text = overflowText(left);
    const width = measure(text, STRONG_NOTE);
    if (used + width > room && line < lines.length - 1) [line, used] = [line + 1, 0];
    return { tokens: placed, overflows: left > 0 ? [{ ...at(width), text, place }] : [] };
  };
  const named = fill(room);
  return named.overflows.length === 0 ? named : fill(0);
}

function inQueue(spot: Spot, tray: Box): Placement {
  return flow(spot, [{ start: right(tray) - 7, y: middle(tray).y }], tray.width - 10, -1);
}

function inBin(spot: Spot, { box, lines }: BinLayout): Placement {
  const [start, room] = [box.x + INSET, box.width - 2 * INSET];
  if (spot.place.kind === "done" || spot.tokens.length > lines.length || counted(spot.tokens) < spot.total) {
    return flow(
      spot,
      lines.map((y) => ({ start, y })),
      room,
      1,
    );
  }
  const tokens = spot.tokens.map((token, line) => {
    const mark = markFor(token, token.timer ? room - NOTE_ROOM : room);
    return { ...point(start + mark.width / 2, lines[line] ?? 0), mark, place: spot.place, alone: true };
  });
  return { tokens, overflows: [] };
}

/** The top coroutine lies across the end of the one under it. Any deeper ones are only counted. */
function onCard({ place, tokens, total }: Spot, { berth: box, tokenY: y }: SeatLayout): Placement {
  const shown = tokens.slice(0, 2).reverse();
  const text = overflowText(total - counted(shown));
  const textWidth = total > counted(shown) ? measure(text, STRONG_NOTE) : 0;
  let x = box.x + INSET + (textWidth && textWidth + GAP);
  const placed = shown.map((token, depth) => {
    const room = right(box) - INSET - x - (token.shape === "blocked" ? 1.2 : 0.6) * NOTE_ROOM;
    const mark = markFor(token, depth === shown.length - 1 ? room : 0);
    x += mark.width - OVERLAP;
    return { x: x + OVERLAP - mark.width / 2, y, mark, place, alone: false };
  });
  return { tokens: placed, overflows: textWidth ? [{ x: box.x + INSET + textWidth / 2, y, text, place }] : [] };
}

export function seatAt(layout: Layout, place: Place): SeatLayout | undefined {
  return layout.seats.get(placeKey("thread" in place ? { kind: "card", thread: place.thread } : place));
}

export function binAt(layout: Layout, place: Place): BinLayout | undefined {
  if (place.kind === "shelf") return layout.shelf?.compartments.get(place.compartment);
  return place.kind === "done" ? layout.done : undefined;
}

export const rowAt = (layout: Layout, place: Place) => ("row" in place ? layout.rows.get(place.row) : undefined);

function placeSpot(layout: Layout, spot: Spot): Placement | undefined {
  const { place } = spot;
  const [row, seat, bin] = [rowAt(layout, place), seatAt(layout, place), binAt(layout, place)];
  if (bin) return inBin(spot, bin);
  if (row && place.kind === "queue") return inQueue(spot, row.tray);
  // At a gate with a queue behind it a token stays for no step of its own, and would only cover the queue.
  if (row && !row.row.queues) return flow(spot, [{ start: row.tray.x, y: row.gate.y }], row.tray.width, 1);
  const queue = seat?.queues.find(({ kind }) => kind === place.kind);
  if (queue) return inQueue(spot, queue.box);
  if (seat?.card) return onCard(spot, seat);
  return seat && flow(spot, [{ start: seat.berth.x + INSET, y: seat.tokenY }], seat.berth.width - 2 * INSET, 1);
}

export function placeTokens(layout: Layout, scene: Scene | undefined): Placement {
  const parts = (scene?.spots ?? []).flatMap((spot) => placeSpot(layout, spot) ?? []);
  return { tokens: parts.flatMap((part) => part.tokens), overflows: parts.flatMap((part) => part.overflows) };
}

export const findToken = ({ tokens }: Placement, coroutine: number | undefined) =>
  tokens.find(({ mark }) => mark.token.who.id === coroutine);

/** Where a coroutine is to be found in a place: as its own token, in its crowd, or among those with no room. */
export function locate(placement: Placement, place: Place, who: Token["who"]): Point | undefined {
  const here = (other: { place: Place }) => placeKey(other.place) === placeKey(place);
  const tokens = placement.tokens.filter(here);
  return (
    tokens.find(({ mark }) => mark.token.who.id === who.id) ??
    tokens.find(({ mark }) => mark.token.count > 1 && mark.token.who.colour === who.colour) ??
    placement.overflows.find(here)
  );
}
