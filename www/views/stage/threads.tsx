/** The cards of threads. */

import type { Fold, Place, Scene, SeatState, ThreadStatus, Token } from "../../store/trace.ts";
import { formatCount, formatLeft, tint } from "../format.ts";
import { CODE, firstFitting, fit, Label, measure, NOTE, STRONG_NOTE } from "../text.tsx";
import { TOKEN_HEIGHT } from "../token.tsx";
import { type Box, bottom, middle, right } from "./geometry.ts";
import { type OwnQueue, placeKey, type SeatLayout } from "./layout.ts";
import { INSET, type Placed, type Placement } from "./placement.ts";
import { Tray } from "./rows.tsx";

const STATUS: Record<ThreadStatus, string> = {
  blocked: "Blocked",
  running: "Running",
  idle: "Idle",
  free: "Free",
  ended: "Ended",
  unstarted: "Not started",
};
/** From long to short. */
const QUEUE_NAMES: Record<OwnQueue, string[]> = {
  unconfinedQueue: ["unconfined queue", "unconfined"],
  localQueue: ["local queue", "local"],
};
const SOCKET_WIDTH = 56;

/** Only what is blocked is hatched. */
export function Hatch({ id }: { id: string }) {
  return (
    <pattern id={id} width={10} height={10} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
      <rect class="hatch-ground" width={10} height={10} />
      <rect class="hatch-stripe" width={4} height={10} />
    </pattern>
  );
}

function foldNames({ count, names }: Fold): string[] {
  const counted = `${formatCount(count)} more ${count === 1 ? "thread" : "threads"}`;
  return [...(count === names.length ? [names.join(", ")] : []), counted, `${formatCount(count)} more`];
}

/** From long to short. */
function tokenNotes({ shape, line }: Token, stacked: boolean): string[] {
  if (shape === "underneath") return ["parked in runBlocking", "parked"];
  const where = line > 0 ? [`line ${line}`] : [];
  return stacked ? [["on top", ...where].join(", "), "on top"] : where;
}

interface CardProps {
  at: SeatLayout;
  scene: Scene;
  placement: Placement;
  hatch: string;
}

export function ThreadCard({ at, scene, placement, hatch }: CardProps) {
  const { seat, card, fold, box, berth, titleY, tokenY, queues } = at;
  const state = scene.seats.find((other) => placeKey(other.seat) === placeKey(seat));
  if (!state) return null;
  const isHere = ({ place }: { place: Place }) => placeKey(place) === placeKey(seat);
  const held = placement.tokens.filter(isHere);
  const top = held.at(-1);
  const blocked = state.status === "blocked";
  const status =
    fold && state.count < fold.count
      ? `${formatCount(state.count)} ${STATUS[state.status].toLowerCase()}`
      : STATUS[state.status];
  const statusFont = blocked || state.status === "running" ? STRONG_NOTE : NOTE;
  const statusWidth = measure(status, statusFont);
  const names = fold ? foldNames(fold) : [card?.fullName ?? "", card?.name ?? ""];
  const hasTokens = card !== undefined || fold?.works === true;
  const isOneLine = hasTokens && titleY === tokenY;
  const nameRoom = isOneLine ? berth.x - box.x - 6 : box.width - 2 * INSET - statusWidth - 14;
  const [end, noteEnd] = [right(box) - INSET, right(berth) - INSET];
  const notes = top ? tokenNotes(top.mark.token, held.length > 1) : [state.note ?? ""];
  const hatched = { x: berth.x + (isOneLine ? 8 : 1), y: tokenY - 19, width: berth.width - (isOneLine ? 12 : 2) };
  const noteRoom = (after: Placed | undefined) =>
    noteEnd - 8 - (after ? after.x + after.mark.width / 2 : berth.x + INSET + SOCKET_WIDTH);
  return (
    <g class={`thread ${state.status} ${tint(card && top?.mark.token.who.colour)}`} data-thread={names[0]}>
      <rect class="card" {...box} rx={blocked ? 2 : 12} />
      {blocked && hasTokens && (
        <rect {...hatched} height={(queues[0]?.box.y ?? bottom(box)) - hatched.y - 1} fill={`url(#${hatch})`} />
      )}
      <Label
        x={box.x + INSET}
        y={titleY}
        text={firstFitting(names, CODE, nameRoom) ?? names.at(-1) ?? ""}
        font={CODE}
        room={nameRoom}
        class="name"
      />
      {blocked && (
        <rect class="badge" x={end - statusWidth - 7} y={titleY - 9} width={statusWidth + 14} height={18} rx={3} />
      )}
      <Label x={end} y={titleY} text={status} font={statusFont} anchor="end" class="status" />
      {hasTokens && !top && !blocked && (
        <rect
          class="socket"
          x={berth.x + INSET}
          y={tokenY - TOKEN_HEIGHT / 2}
          width={SOCKET_WIDTH}
          height={TOKEN_HEIGHT}
          rx={TOKEN_HEIGHT / 2}
        />
      )}
      {blocked && (card || (held.length === 1 && !placement.overflows.some(isHere))) && (
        <BlockingCall state={state} end={noteEnd} y={tokenY} room={top ? noteRoom(top) : berth.width - 2 * INSET} />
      )}
      {card && !blocked && (
        <Label x={noteEnd} y={tokenY} text={firstFitting(notes, NOTE, noteRoom(top)) ?? ""} anchor="end" />
      )}
      {queues.map((queue) => (
        <CardQueue key={queue.kind} {...queue} placement={placement} />
      ))}
    </g>
  );
}

/** Its name takes whatever room its tokens leave. */
function CardQueue({ kind, box, placement }: { kind: OwnQueue; box: Box; placement: Placement }) {
  const { y } = middle(box);
  const taken = [...placement.tokens, ...placement.overflows].filter(
    (held) => held.y === y && held.place.kind === kind,
  );
  const end = Math.min(right(box), ...taken.map((held) => held.x - ("mark" in held ? held.mark.width / 2 : INSET)));
  return (
    <g>
      <Tray box={box} />
      <Label x={box.x + 6} y={y} text={firstFitting(QUEUE_NAMES[kind], NOTE, end - box.x - 10) ?? ""} />
    </g>
  );
}

function BlockingCall({ state, end, y, room }: { state: SeatState; end: number; y: number; room: number }) {
  const call = state.note ?? "";
  const calls = [call, call.slice(call.lastIndexOf(".") + 1)];
  const { left } = state;
  const wordings = [...(left === undefined ? [] : calls.map((name) => `${name} · ${formatLeft(left)}`)), ...calls];
  const text = firstFitting(wordings, NOTE, room - 6) ?? fit(calls[1] ?? "", NOTE, room - 6);
  const width = measure(text, NOTE) + 14;
  if (!text) return null;
  return (
    <g>
      <rect class="plate" x={end + 7 - width} y={y - 11} width={width} height={22} rx={4} />
      <Label x={end} y={y} text={text} anchor="end" class="ink" />
    </g>
  );
}
