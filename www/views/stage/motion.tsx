/** All that moves. Each position is a function of the playhead's progress. */

import bezier from "bezier-easing";
import { type Playhead, WAKE_SHARE } from "../../store/playhead.ts";
import type { Route, Scene, Token } from "../../store/trace.ts";
import { clamp, tint } from "../format.ts";
import { firstFitting, Label, NOTE, STRONG_NOTE } from "../text.tsx";
import { type Mark, markFor, TOKEN_HEIGHT, TokenMark } from "../token.tsx";
import { along, arrowhead, between, length, type Point, point, roundedPath } from "./geometry.ts";
import { type Layout, placeKey } from "./layout.ts";
import { findToken, locate, type Placed, type Placement } from "./placement.ts";
import { anchor, offRails, type Way, wayOf } from "./route.ts";

const ease = bezier(0.4, 0, 0.2, 1);

/** The journey of a step's coroutine. */
export interface Flight {
  route: Route;
  way: Way;
  token: Token;
  start: Point;
  end: Point;
  /** Its token before and after, where it has one of its own. */
  left?: Mark;
  landed?: Mark;
  /** The token that it was on the shelf, if its place there is now empty. */
  vacated?: Mark;
  /** From the token that woke it. */
  wake?: { line: Point[]; colour: number };
  stageWidth: number;
}

/** `codeY` is the height of the editor's line, at which a new coroutine enters the stage. */
export function flightOf(
  layout: Layout,
  scene: Scene,
  before: Placement,
  after: Placement,
  codeY?: number,
): Flight | undefined {
  const { route, subject: who } = scene;
  if (!route || !who) return undefined;
  const end = locate(after, route.to, who) ?? anchor(layout, route.to);
  const gateY = route.gate && layout.rows.get(route.gate.row)?.gate.y;
  const entrance = point(0, clamp(codeY ?? gateY ?? end.y, 8, layout.height - 8));
  const start = route.from.kind === "code" ? entrance : (locate(before, route.from, who) ?? anchor(layout, route.from));
  const [left, landed] = [before, after].map((placement) => findToken(placement, who.id)?.mark);
  const token: Token = {
    who,
    count: 1,
    shape: "queued",
    cancelling: false,
    line: 0,
    note: undefined,
    timer: undefined,
  };
  const isRefilled = [...after.tokens, ...after.overflows].some(
    ({ place, y }) => placeKey(place) === placeKey(route.from) && y === start.y,
  );
  const vacated = route.from.kind === "shelf" && !isRefilled ? left : undefined;
  const waker = findToken(after, route.waker) ?? findToken(before, route.waker);
  const tip = point(start.x + (left?.width ?? TOKEN_HEIGHT) / 2 + 2, start.y);
  const wake = waker && {
    line: [...offRails(layout, waker.place, waker, route.from, point(tip.x + 14, tip.y)), tip],
    colour: waker.mark.token.who.colour,
  };
  return {
    route,
    way: wayOf(layout, route, start, end),
    token: landed?.token ?? token,
    start,
    end,
    left,
    landed,
    vacated,
    wake,
    stageWidth: layout.width,
  };
}

/** The way of this step, in its coroutine's colour. It lies under cards and trays. */
export function Trail({ flight: { way, token, route, start, vacated } }: { flight: Flight }) {
  return (
    <g class={`way appears ${tint(token.who.colour)}`}>
      <path class="trail" d={roundedPath(way.trail)} />
      {vacated && (
        <g class="vacated">
          <Outline at={start} width={vacated.width} />
          <Label {...start} text={firstFitting(["was here"], NOTE, vacated.width - 8) ?? ""} anchor="middle" />
        </g>
      )}
      <path class={way.direct ? "route direct" : "route"} d={roundedPath(way.rail)} />
      {"row" in route.to || <path class="route" d={arrowhead(way.rail)} />}
    </g>
  );
}

/** Like a trail, it lies under cards. It stays for as long as no other token takes the place that it points at. */
export function WakeArc({ playhead, flight: { wake, vacated } }: { playhead: Playhead; flight: Flight }) {
  const progress = playhead.progress.value;
  if (!wake || (progress > WAKE_SHARE && !vacated)) return null;
  const drawn = Math.min(1, progress / WAKE_SHARE);
  return (
    <g class={`wake ${tint(wake.colour)}`}>
      <path d={roundedPath(wake.line)} pathLength={1} stroke-dasharray={`${drawn} 1`} />
      {drawn === 1 && <path d={arrowhead(wake.line, 4)} />}
    </g>
  );
}

function Outline({ at, width }: { at: Point; width: number }) {
  const box = { x: at.x - width / 2, y: at.y - TOKEN_HEIGHT / 2, width, height: TOKEN_HEIGHT };
  return <rect class="landing" {...box} rx={TOKEN_HEIGHT / 2} />;
}

/** It is a plain pill on its way, and gets its ring at the gate. */
function Traveller({ flight, share }: { flight: Flight; share: number }) {
  const { route, way, token, left, landed, start, end } = flight;
  if (share === 0) return left ? <TokenMark mark={left} x={start.x} y={start.y} /> : null;
  const travelled = length(way.line) * share;
  const pastGate = route.gate?.needed === true && travelled >= length([...way.trail, ...way.rail.slice(0, 1)]) + 30;
  const shape = pastGate || left?.token.shape === "queued" || route.from.kind === "queue" ? "queued" : "passing";
  const mark = markFor({ ...token, shape }, landed?.name ? Infinity : 0);
  // The margins are narrower than a token. One that comes from the code slides in across the left edge.
  const { x, y } = along(way.line, travelled);
  const reach = mark.width / 2 + 2;
  const whole = clamp(x, route.from.kind === "code" ? -Infinity : reach, flight.stageWidth - reach);
  return (
    <g class={tint(token.who.colour)}>
      {landed && <Outline at={end} width={landed.width} />}
      <TokenMark mark={mark} x={whole} y={y} class="flying" />
    </g>
  );
}

interface TokensProps {
  playhead: Playhead;
  before: Placement;
  after: Placement;
  flight: Flight | undefined;
}

export function Tokens({ playhead, before, after, flight }: TokensProps) {
  const progress = playhead.progress.value;
  const wait = flight?.route.waker === undefined ? 0 : WAKE_SHARE;
  const share = ease(clamp((progress - wait) / (1 - wait), 0, 1));
  const flying = progress < 1 ? flight : undefined;
  const position = (placed: Placed): Point => {
    const earlier = findToken(before, placed.mark.token.who.id);
    const stayed = earlier && placeKey(earlier.place) === placeKey(placed.place);
    if (!stayed) return placed;
    // A token whose width changes keeps the edge that it is aligned by.
    const growth = ((placed.mark.width - earlier.mark.width) / 2) * (placed.mark.token.shape === "queued" ? -1 : 1);
    return between(point(earlier.x + growth, earlier.y), placed, share);
  };
  return (
    <g>
      {after.tokens
        .filter(({ mark }) => mark !== flying?.landed)
        .map((placed) => (
          <g
            key={`${placed.mark.token.who.id} ${placeKey(placed.place)}`}
            class="resting"
            data-place={placeKey(placed.place)}
          >
            <TokenMark mark={placed.mark} {...position(placed)} />
          </g>
        ))}
      {after.overflows.map(({ x, y, text, place }) => (
        <Label key={placeKey(place)} x={x} y={y} text={text} font={STRONG_NOTE} anchor="middle" />
      ))}
      {flying && <Traveller flight={flying} share={share} />}
    </g>
  );
}
