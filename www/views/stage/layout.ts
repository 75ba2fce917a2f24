/** Where the fixed parts of the stage go. It depends on the cast and the room, never on the step. */

import type { Band, Card, Cast, Compartment, Conduit, Fold, Place, Row, Seat } from "../../store/trace.ts";
import { clamp } from "../format.ts";
import { CODE, measure, TITLE } from "../text.tsx";
import { type Box, bottom, type Point, point, right } from "./geometry.ts";

/** Wide has a box for each dispatcher, medium puts its name above the rail, narrow also puts threads below. */
type Format = "wide" | "medium" | "narrow";

/** Each saves more height than the one before. From `DENSE` on, a thread's card is one line. */
const [ROOMY, TIGHT, DENSE, CRAMMED] = [0, 1, 2, 3];

export const GATE_RADIUS = 21;
export const SHELF_LINE = 38;
export const BYPASS_DROP = 31;
const TRAY_HEIGHT = 42;
const OWN_QUEUE_HEIGHT = 44;
const COMPARTMENT_TITLE = 28;
/** Of a card that is one line. */
const STATUS_WIDTH = 68;
const CONDUIT_HEIGHT = 70;
/** A narrower stage has no room for a card of one line. */
const LEAST_DENSE_WIDTH = 580;

export interface RowLayout {
  row: Row;
  /** Wide stages only. */
  box?: Box;
  gate: Point;
  tray: Box;
  /** The height of a clear lane across the stage, below the row's band. */
  gutter: number;
}

export type OwnQueue = "unconfinedQueue" | "localQueue";

export interface SeatLayout {
  seat: Seat;
  card?: Card;
  fold?: Fold;
  box: Box;
  titleY: number;
  /** The part of the card's width that is for its tokens and their note. */
  berth: Pick<Box, "x" | "width">;
  /** Of the topmost token. */
  tokenY: number;
  /** Where rails from queues arrive; rails that skip the queue arrive at `directY`. */
  portY: number;
  directY: number;
  /** Those that are drawn on the card, under its tokens. */
  queues: { kind: OwnQueue; box: Box }[];
  gutter: number;
}

/** A part of the shelf, or the Done tray. */
export interface BinLayout {
  box: Box;
  titleY: number;
  /** The middle of each line of tokens. */
  lines: number[];
}

export interface Layout {
  format: Format;
  width: number;
  height: number;
  pad: number;
  headerY: number | undefined;
  columns: Columns;
  rows: Map<number, RowLayout>;
  seats: Map<string, SeatLayout>;
  conduits: { conduit: Conduit; box: Box }[];
  shelf?: { box: Box; titleY: number; compartments: Map<Compartment, BinLayout> };
  done?: BinLayout;
}

interface Columns {
  boxWidth: number;
  gateX: number;
  trayLeft: number;
  trayRight: number;
  /** Where rails run up and down. */
  busX: number;
  directBusX: number;
  /** Where rails meet the cards. */
  portX: number;
  cardX: number;
  cardWidth: number;
}

export function placeKey(place: Place): string {
  return Object.values(place).join(" ");
}

function columnsFor(cast: Cast, format: Format, width: number, pad: number, density: number): Columns {
  if (format === "narrow") {
    const cardWidth = width - 2 * pad - 24;
    const [busX, portX] = [width - pad, pad + cardWidth + 3];
    const tray = { trayLeft: pad + 2 * GATE_RADIUS + 18, trayRight: pad + cardWidth };
    return { boxWidth: 0, gateX: pad + GATE_RADIUS, ...tray, busX, directBusX: busX + 6, portX, cardX: pad, cardWidth };
  }
  const names = cast.bands.flatMap((band) => band.rows.map((row) => measure(row.name, TITLE) + 28));
  const boxWidth = format === "wide" ? clamp(Math.max(...names), 148, width * 0.22) : 0;
  const usual = format === "wide" ? clamp(width * 0.325, 250, 340) : clamp(width * 0.44, 210, 290);
  const cardWidth = density >= DENSE ? clamp(width - boxWidth - 2 * pad - 290, 320, 440) : usual;
  const cardX = width - pad - cardWidth;
  const gateX = pad + (format === "wide" ? boxWidth + 26 : 0) + GATE_RADIUS;
  const trayRight = cardX - 48;
  const trayLeft = Math.max(gateX + GATE_RADIUS + 20, trayRight - 300);
  const buses = { busX: cardX - 33, directBusX: cardX - 20, portX: cardX - 3 };
  return { boxWidth, gateX, trayLeft, trayRight, ...buses, cardX, cardWidth };
}

interface Plan {
  cast: Cast;
  layout: Layout;
  density: number;
  gap: number;
}

function seatsOf({ cast, layout, density }: Plan, band: Band, index: number, top: number): SeatLayout[] {
  const { cardX: x, cardWidth: width } = layout.columns;
  const seats: SeatLayout[] = [];
  const nameWidth = clamp(Math.max(...band.cards.map(({ name }) => measure(name, CODE))) + 8, 76, 140);
  const berth = density >= DENSE ? { x: x + nameWidth, width: width - nameWidth - STATUS_WIDTH } : { x, width };
  let y = top;
  const add = (
    seat: Seat,
    height: number,
    titleY: number,
    tokenY: number,
    portY: number,
    rest: Partial<SeatLayout>,
  ) => {
    const queued = cast.rails.some((rail) => !rail.direct && placeKey(rail.seat) === placeKey(seat));
    const ys = {
      titleY: y + titleY,
      tokenY: y + tokenY,
      portY: y + portY,
      directY: y + portY + (queued ? Math.min(16, portY / 2) : 0),
    };
    seats.push({ seat, box: { x, y, width, height }, berth, ...ys, gutter: 0, queues: [], ...rest });
    y += height + (density >= TIGHT ? 6 : 10);
  };
  const [base, titleY, tokenY] = density >= DENSE ? [42, 21, 21] : density === TIGHT ? [68, 16, 47] : [84, 22, 57];
  for (const card of band.cards) {
    const kinds: OwnQueue[] = [];
    if (card.hasUnconfinedQueue) kinds.push("unconfinedQueue");
    if (card.hasLocalQueue) kinds.push("localQueue");
    const queues = kinds.map((kind, index) => ({
      kind,
      box: { x: x + 12, y: y + base + index * OWN_QUEUE_HEIGHT, width: width - 24, height: 38 },
    }));
    const height = base + queues.length * OWN_QUEUE_HEIGHT;
    add({ kind: "card", thread: card.thread }, height, titleY, tokenY, base / 2, { card, queues });
  }
  const { fold } = band;
  // A fold's status has a count in it.
  const narrower = { ...berth, width: berth.width - (density >= DENSE ? 22 : 0) };
  if (fold?.works) add({ kind: "fold", band: index }, base, titleY, tokenY, base / 2, { fold, berth: narrower });
  else if (fold && layout.format === "wide") add({ kind: "fold", band: index }, 32, 16, 16, 16, { fold });
  return seats;
}

/** Gives the band's bottom. */
function layOutBand(plan: Plan, band: Band, index: number, top: number): number {
  const { cast, layout, density, gap } = plan;
  const { format, columns, pad } = layout;
  const [above, below] = format !== "wide" ? [density >= DENSE ? 43 : 47, 25] : density >= DENSE ? [26, 24] : [32, 32];
  const filesLocally = band.cards.some((card) => card.hasLocalQueue);
  const bypassed = (row: Row) =>
    row.queues && (filesLocally || cast.rails.some((rail) => rail.direct && rail.row === row.id));
  const pitch = (row: Row) => above + below + (bypassed(row) ? 12 : 0) + (format === "wide" ? 10 : 4);
  const rowsHeight = band.rows.reduce((sum, row) => sum + pitch(row), 0);

  // One row runs straight into the first card. Otherwise rows and cards share a middle.
  const draft = seatsOf(plan, band, index, 0);
  const seatsHeight = Math.max(0, ...draft.map((seat) => bottom(seat.box)));
  const firstPort = band.rows[0]?.queues ? draft[0]?.portY : draft[0]?.directY;
  let lead = band.rows.length === 1 ? (firstPort ?? above) - above : (seatsHeight - rowsHeight + 8) / 2;
  if (format === "narrow") lead = -rowsHeight - 2;
  const seats = seatsOf(plan, band, index, top + Math.max(0, -lead));
  let y = top + Math.max(0, lead);
  const end = Math.max(rowsHeight > 0 ? y + rowsHeight - 8 : top, ...seats.map((seat) => bottom(seat.box)));
  const gutter = end + gap / 2;

  for (const row of band.rows) {
    const gate = point(columns.gateX, y + above);
    const height = density >= DENSE ? 48 : 58;
    const box = format === "wide" ? { x: pad, y: gate.y - height / 2, width: columns.boxWidth, height } : undefined;
    const width = columns.trayRight - columns.trayLeft;
    const tray = { x: columns.trayLeft, y: gate.y - TRAY_HEIGHT / 2, width, height: TRAY_HEIGHT };
    layout.rows.set(row.id, { row, box, gate, tray, gutter });
    y += pitch(row);
  }
  for (const seat of seats) layout.seats.set(placeKey(seat.seat), { ...seat, gutter });
  return end;
}

/** Gives the bottom of the channels and hot flows. */
function layOutConduits({ cast: { conduits }, layout, density }: Plan, top: number): number {
  const whole = layout.width - 2 * layout.pad + 10;
  const rowCount = Math.ceil(conduits.length / Math.max(1, Math.floor(whole / (density >= DENSE ? 200 : 250))));
  const perRow = Math.ceil(conduits.length / rowCount);
  layout.conduits = conduits.map((conduit, index) => {
    const x = layout.pad + ((index % perRow) * whole) / perRow;
    const y = top + Math.floor(index / perRow) * (CONDUIT_HEIGHT + 10);
    return { conduit, box: { x, y, width: whole / perRow - 10, height: CONDUIT_HEIGHT } };
  });
  return top + rowCount * (CONDUIT_HEIGHT + 10) - 10;
}

function bin(x: number, y: number, width: number, lineCount: number): BinLayout {
  const lines = Array.from({ length: lineCount }, (_, line) => y + COMPARTMENT_TITLE + (line + 0.5) * SHELF_LINE);
  return { box: { x, y, width, height: COMPARTMENT_TITLE + lineCount * SHELF_LINE + 8 }, titleY: y + 18, lines };
}

/** Gives the bottom of the shelf and the Done tray. */
function layOutShelf({ cast, layout, density }: Plan, top: number): number {
  const tight = density >= TIGHT;
  const { format, pad } = layout;
  const whole = layout.width - 2 * pad;
  const beside = format !== "narrow" && cast.shelf.length > 0;
  const doneWidth = beside ? clamp(whole * 0.2, 116, 190) : whole;
  let end = top;
  if (cast.shelf.length > 0) {
    const width = beside ? whole - doneWidth - 12 : whole;
    const titleHeight = tight ? 32 : 44;
    const rowCount = Math.ceil(cast.shelf.length / Math.max(1, Math.floor(width / 156)));
    const perRow = Math.ceil(cast.shelf.length / rowCount);
    const compartments = new Map<Compartment, BinLayout>();
    end += titleHeight;
    for (let first = 0; first < cast.shelf.length; first += perRow) {
      const spaces = cast.shelf.slice(first, first + perRow);
      const mostLines = density === CRAMMED ? 1 : tight || rowCount > 1 ? 2 : 3;
      const lineCount = Math.min(Math.max(...spaces.map((space) => space.peak)), mostLines);
      const bins = spaces.map(({ compartment }, column) => {
        const made = bin(pad + (column * width) / spaces.length, end, width / spaces.length, lineCount);
        compartments.set(compartment, made);
        return made;
      });
      end = Math.max(...bins.map(({ box }) => bottom(box)));
    }
    const box = { x: pad, y: top, width, height: end - top };
    layout.shelf = { box, titleY: top + titleHeight / 2, compartments };
  }
  if (!layout.shelf || !beside) {
    layout.done = bin(pad, layout.shelf ? end + 10 : top, doneWidth, 1);
    return bottom(layout.done.box);
  }
  // Its lines are level with the shelf's, so that one lane between them is clear all the way across.
  const { box, titleY, compartments } = layout.shelf;
  const shared = [...new Set([...compartments.values()].flatMap(({ lines }) => lines))];
  const lines = tight ? shared : [(shared[0] ?? 0) - SHELF_LINE, ...shared];
  layout.done = { box: { ...box, x: right(box) + 12, width: doneWidth }, titleY, lines };
  return end;
}

function layOut(cast: Cast, width: number, density: number, gap: number): Layout {
  const tight = density >= TIGHT;
  const format = width >= (density >= DENSE ? 840 : 720) ? "wide" : width >= 470 ? "medium" : "narrow";
  const pad = { wide: 32, medium: 26, narrow: 18 }[format];
  const hasRows = cast.bands.some((band) => band.rows.length > 0);
  const headerY = format === "narrow" || !hasRows || density === CRAMMED ? undefined : tight ? 20 : 34;
  const columns = columnsFor(cast, format, width, pad, density);
  if (!hasRows) Object.assign(columns, { cardX: (width - columns.cardWidth) / 2 });
  const layout: Layout = {
    format,
    width,
    height: 0,
    pad,
    headerY,
    columns,
    rows: new Map(),
    seats: new Map(),
    conduits: [],
  };
  const plan = { cast, layout, density, gap };
  let y = headerY === undefined ? (hasRows ? 10 : 32) : headerY + 18 + Math.max(gap, 14);
  for (const [index, band] of cast.bands.entries()) {
    const end = layOutBand(plan, band, index, y);
    if (end > y) y = end + gap;
  }
  if (cast.conduits.length > 0) y = layOutConduits(plan, y) + 10;
  layout.height = (cast.coroutines ? layOutShelf(plan, y + 4) : y) + (tight ? 14 : 24);
  return layout;
}

/** The roomiest layout that fits, and how much to magnify it. If none fits, the stage scrolls. */
export function fitLayout(cast: Cast, width: number, height: number): { layout: Layout; scale: number } {
  const attempts: [scale: number, density: number, gap: number][] = [];
  for (let scale = clamp(width / 900, 1, 1.4); scale > 1; scale -= 0.05) attempts.push([scale, ROOMY, 32]);
  attempts.push([1, ROOMY, 36], [1, ROOMY, 26], [1, ROOMY, 18], [1, TIGHT, 22], [1, TIGHT, 14]);
  if (width >= 470) {
    const shrunk = (density: number, scales: number[]) => {
      const possible = scales.filter((scale) => density < DENSE || width / scale >= LEAST_DENSE_WIDTH);
      for (const scale of possible) attempts.push([scale, density, density < DENSE ? 14 : 12]);
    };
    shrunk(TIGHT, [0.95, 0.9]);
    shrunk(DENSE, [1, 0.95, 0.9, 0.85, 0.8]);
    shrunk(CRAMMED, [0.85, 0.8]);
  }
  const fitted = ([scale, density, gap]: (typeof attempts)[number]) => ({
    layout: layOut(cast, width / scale, density, gap),
    scale,
  });
  const fitting = attempts.find((choice) => fitted(choice).layout.height * choice[0] <= height);
  return fitted(fitting ?? attempts.at(-1) ?? [1, TIGHT, 14]);
}
