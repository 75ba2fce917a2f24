/** A coroutine's token, the same on the stage and in the editor. */

import type { Shape, Token } from "../store/trace.ts";
import { formatCount, fullName, tint } from "./format.ts";
import { Icon, type IconName } from "./icon.tsx";
import { type Font, fit, Label, measure } from "./text.tsx";

const ICONS: Record<Shape, IconName | undefined> = {
  running: "play",
  underneath: undefined,
  blocked: "lock",
  passing: undefined,
  queued: undefined,
  suspended: "pause",
  done: "check",
  cancelled: "cancelled",
  failed: "cross",
};

const iconOf = ({ shape, cancelling }: Token) => (cancelling && shape !== "blocked" ? "cancelled" : ICONS[shape]);

export const TOKEN_HEIGHT = 28;
const RING = 3.5;
const STACK = 4;
const LONGEST_NAME = 110;

/** A token's measurements. */
export interface Mark {
  token: Token;
  number: string;
  name: string;
  glyph?: IconName;
  /** Between its left end and what it shows. */
  pad: number;
  width: number;
  height: number;
}

function metrics(height: number) {
  const size = height < TOKEN_HEIGHT ? 11 : 13;
  const font = (weight: number): Font => ({ size, weight, family: "sans" });
  return { bold: font(700), plain: font(500), pad: height * 0.38, icon: size - 2, gap: size * 0.33 };
}

/** With as much of the name as fits in `room`. The number always stays. */
export function markFor(token: Token, room = Infinity, height = TOKEN_HEIGHT): Mark {
  const { bold, plain, pad, icon, gap } = metrics(height);
  const ring = token.shape === "queued";
  const number = token.count > 1 ? `×${formatCount(token.count)}` : `#${token.who.id}`;
  const trim = (iconOf(token) ? icon + gap : 0) + (ring ? 2 * RING : 0) + (token.count > 1 ? 2 * STACK : 0);
  const bare = 2 * pad + trim + measure(number, bold);
  const cut = fit(token.who.name, plain, Math.min(LONGEST_NAME, room - bare - gap));
  const name = token.who.named || cut === token.who.name ? cut : "";
  return {
    token,
    number,
    name,
    glyph: iconOf(token),
    pad,
    height,
    width: Math.ceil(bare + (name ? gap + measure(name, plain) : 0)),
  };
}

/** As small as a token gets: its shape, and its number if that is short. */
export function dotFor(token: Token, height: number): Mark {
  const number = token.count > 1 || token.who.id > 99 ? "…" : String(token.who.id);
  const width = height + 5;
  const pad = (width - measure(number, metrics(height).bold)) / 2 - (token.shape === "queued" ? RING : 0);
  return { token: { ...token, count: 1 }, number, name: "", pad, width, height };
}

export function describeToken({ who, count, shape, cancelling, note }: Token): string {
  const subject = count > 1 ? `${formatCount(count)} coroutines (${who.name})` : fullName(who);
  return [`${subject}: ${shape}`, note, cancelling && "cancelling"].filter(Boolean).join(", ");
}

/** Drawn around `x` and `y`. */
export function TokenMark({ mark, x, y, class: className = "" }: { mark: Mark; x: number; y: number; class?: string }) {
  const { token, number, name, glyph, pad, width, height } = mark;
  // The ring is its `DispatchedContinuation`.
  const ring = token.shape === "queued";
  const { bold, plain, icon, gap } = metrics(height);
  const inset = ring ? RING : 0;
  const layers = token.count > 1 ? [2, 1, 0] : [0];
  const body = {
    left: inset - width / 2,
    width: width - 2 * inset - (layers.length - 1) * STACK,
    height: height - inset,
  };
  const numberX = body.left + pad + (glyph ? icon + gap : 0);
  const nameX = numberX + measure(number, bold) + gap;
  const struck = name !== "" && token.shape === "cancelled";
  return (
    <g
      class={`token ${token.shape} ${tint(token.who.colour)} ${className}`}
      transform={`translate(${x} ${y})`}
      data-coroutine={token.who.id}
    >
      <title>{describeToken(token)}</title>
      {ring && (
        <rect
          class="ring"
          x={-width / 2}
          y={-(height + RING) / 2}
          width={width}
          height={height + RING}
          rx={(height + RING) / 2}
        />
      )}
      {layers.map((layer) => (
        <rect
          key={layer}
          class={layers.length > 1 ? "body stacked" : "body"}
          x={body.left + layer * STACK}
          y={-body.height / 2}
          width={body.width}
          height={body.height}
          rx={token.shape === "blocked" ? 3 : body.height / 2}
        />
      ))}
      {glyph && <Icon name={glyph} size={icon} at={{ x: body.left + pad + icon / 2, y: 0 }} />}
      <Label x={numberX} y={0} text={number} font={bold} class="" />
      <Label x={nameX} y={0} text={name} font={plain} class="" />
      {struck && <path class="strike" d={`M${nameX - 1} 0.5H${body.left + body.width - pad + 1}`} />}
    </g>
  );
}
