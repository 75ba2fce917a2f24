/** SVG text that is measured, so that it can be laid out and never overflows. */

import { signal } from "@preact/signals";

const FAMILIES = {
  sans: '"Inter Common", "Inter Variable", system-ui, sans-serif',
  mono: '"JetBrains Mono Common", "JetBrains Mono Variable", ui-monospace, monospace',
};

export interface Font {
  size: number;
  weight: number;
  family: keyof typeof FAMILIES;
}

export const NOTE: Font = { size: 12, weight: 400, family: "sans" };
export const STRONG_NOTE: Font = { size: 12, weight: 600, family: "sans" };
export const TITLE: Font = { size: 14, weight: 600, family: "sans" };
export const CODE: Font = { size: 12.5, weight: 500, family: "mono" };

const MEASURES_KEPT = 4000;
const widths = new Map<string, number>();
let ruler: CanvasRenderingContext2D | null | undefined;

const shorthand = ({ size, weight, family }: Font) => `${weight} ${size}px ${FAMILIES[family]}`;

/** Widths are wrong until this has settled. It loads only the first of each list of families. */
export const fontsLoaded = () =>
  Promise.allSettled(Object.values(FAMILIES).map((list) => document.fonts.load(`1em ${list.split(",")[0]}`)));

/** The part of a font that has a rarer character comes later. Whatever has measured text then does so again. */
export const fontArrivals = signal(0);
document.fonts.addEventListener("loadingdone", () => {
  fontArrivals.value++;
});

export function measure(text: string, font: Font): number {
  const key = `${fontArrivals.value} ${font.size} ${font.weight} ${font.family} ${text}`;
  let width = widths.get(key);
  if (width === undefined) {
    ruler ??= document.createElement("canvas").getContext("2d");
    if (!ruler) return text.length * font.size;
    ruler.font = shorthand(font);
    ruler.textRendering = "geometricPrecision";
    width = ruler.measureText(text).width;
    if (widths.size >= MEASURES_KEPT) widths.clear();
    widths.set(key, width);
  }
  return width;
}

/** The first wording that fits. */
export const firstFitting = (wordings: string[], font: Font, room: number) =>
  wordings.find((wording) => measure(wording, font) <= room);

/** The text, cut with an ellipsis if it must be; empty if too little would be left. */
export function fit(text: string, font: Font, room: number): string {
  if (measure(text, font) <= room) return text;
  const letters = [...text];
  for (let kept = Math.min(letters.length - 1, Math.ceil((3 * room) / font.size)); kept >= 3; kept--) {
    const cut = `${letters.slice(0, kept).join("").trimEnd()}…`;
    if (measure(cut, font) <= room) return cut;
  }
  return "";
}

interface LabelProps {
  x: number;
  /** Of the middle of the line. */
  y: number;
  text: string;
  font?: Font;
  room?: number;
  anchor?: "start" | "middle" | "end";
  class?: string;
}

export function Label({ x, y, text, font = NOTE, room = Infinity, anchor, class: className = "muted" }: LabelProps) {
  const shown = fit(text, font, room);
  if (!shown) return null;
  return (
    <text x={x} y={y + font.size * 0.36} text-anchor={anchor} class={className} style={{ font: shorthand(font) }}>
      {shown}
      {shown !== text && <title>{text}</title>}
    </text>
  );
}
