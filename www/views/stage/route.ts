/** The lines that rails and travelling tokens follow. Off the rails they keep to margins and gutters. */

import type { Place, Route } from "../../store/trace.ts";
import { middle, type Point, point, right } from "./geometry.ts";
import { BYPASS_DROP, GATE_RADIUS, type Layout, type RowLayout, type SeatLayout, SHELF_LINE } from "./layout.ts";
import { binAt, rowAt, seatAt } from "./placement.ts";

/** No second token in a line has its middle this near to the shelf's edge. */
const FIRST_TOKEN_REACH = 90;

/** From a row's gate to a thread. */
export function railLine({ columns }: Layout, { row, gate }: RowLayout, seat: SeatLayout, direct: boolean): Point[] {
  const [busX, portY] = direct ? [columns.directBusX, seat.directY] : [columns.busX, seat.portY];
  const y = gate.y + (direct && row.queues ? BYPASS_DROP : 0);
  return [gate, point(gate.x, y), point(busX, y), point(busX, portY), point(columns.portX, portY)];
}

export interface Way {
  /** The part off the rails, up to the dispatcher if there is one. */
  trail: Point[];
  rail: Point[];
  /** Whether the rail skips the queue. */
  direct: boolean;
  /** The whole way, from where the token lay to where it lands. */
  line: Point[];
}

/** The top of the gap between the shelf and a Done tray that stands beside it. */
function aisleOf({ shelf, done }: Layout): Point | undefined {
  return shelf && done?.box.y === shelf.box.y ? point((right(shelf.box) + done.box.x) / 2, shelf.box.y - 6) : undefined;
}

/** From a point in a place to one of the stage's side margins. */
function exit(layout: Layout, place: Place, at: Point, side: "left" | "right"): Point[] {
  const marginX = side === "left" ? layout.pad / 2 : layout.width - layout.pad / 2 + 2;
  const via = (x: number, y: number) => [at, point(x, at.y), point(x, y), point(marginX, y)];
  const [row, seat, bin] = [rowAt(layout, place), seatAt(layout, place), binAt(layout, place)];
  const firstInLine = bin && bin.box.x === layout.pad && at.x < layout.pad + FIRST_TOKEN_REACH;
  if (firstInLine && side === "left") return via(at.x, at.y);
  const [lane, aisle] = [at.y + SHELF_LINE / 2, aisleOf(layout)];
  if (bin && aisle && bin !== layout.done && side === "right") {
    return [at, point(at.x, lane), point(aisle.x, lane), aisle, point(marginX, aisle.y)];
  }
  if (bin) return via(at.x, lane);
  if (row) return via(layout.columns.busX, row.gutter);
  if (seat && side === "left" && layout.format !== "narrow") return via(layout.columns.directBusX + 8, seat.gutter);
  return [at, point(marginX, at.y)];
}

/** Where a token is taken to be when its place shows none. */
export function anchor(layout: Layout, place: Place): Point {
  const [row, seat, bin] = [rowAt(layout, place), seatAt(layout, place), binAt(layout, place)];
  if (bin) return point(bin.box.x + 44, bin.lines[0] ?? bin.titleY);
  if (row) return place.kind === "gate" ? row.gate : middle(row.tray);
  return seat ? point(seat.berth.x + 44, seat.tokenY) : point(0, 0);
}

export function wayOf(layout: Layout, { from, to, gate }: Route, start: Point, end: Point): Way {
  const row = gate ? layout.rows.get(gate.row) : rowAt(layout, from);
  const seat = seatAt(layout, to);
  const direct = from.kind !== "queue";
  const onward = row && seat ? railLine(layout, row, seat, direct) : undefined;
  if (row && onward && rowAt(layout, from) === row) {
    const rail = direct ? onward : [start, ...onward.slice(2)];
    return { trail: [], rail, direct, line: [start, ...onward.slice(2), end] };
  }
  if (row && gate) {
    const entrance = point(row.box?.x ?? row.gate.x - GATE_RADIUS, row.gate.y);
    const trail = [...exit(layout, from, start, "left"), point(layout.pad / 2, entrance.y), entrance];
    const rail = [entrance, ...(onward ?? [end])];
    return { trail, rail, direct: onward !== undefined, line: [...trail, ...rail, end] };
  }
  const sameSeat = seat !== undefined && seat === seatAt(layout, from);
  const trail = offRails(layout, from, start, to, end);
  return sameSeat ? { trail: [], rail: [], direct, line: [start, end] } : { trail, rail: [], direct, line: trail };
}

/** From a point in one place to a point in another. */
export function offRails(layout: Layout, from: Place, start: Point, to: Place, end: Point): Point[] {
  const aisle = binAt(layout, from) && binAt(layout, to) && aisleOf(layout);
  if (aisle) {
    const [near, far] = [start.y + SHELF_LINE / 2, end.y + SHELF_LINE / 2];
    const change = near === far ? [] : [point(aisle.x, near), point(aisle.x, far)];
    return [start, point(start.x, near), ...change, point(end.x, far), end];
  }
  const side = from.kind === "code" ? "left" : "right";
  return [...exit(layout, from, start, side), ...exit(layout, to, end, side).reverse()];
}
