export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

const BEND = 10;

export const point = (x: number, y: number): Point => ({ x, y });
export const right = (box: Pick<Box, "x" | "width">) => box.x + box.width;
export const bottom = (box: Box) => box.y + box.height;
export const middle = (box: Box) => point(box.x + box.width / 2, box.y + box.height / 2);
export const between = (a: Point, b: Point, share: number) =>
  point(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share);

const distance = (a: Point, b: Point) => Math.hypot(b.x - a.x, b.y - a.y);

function legs(points: Point[]): [Point, Point][] {
  return points.flatMap<[Point, Point]>((to, index) => {
    const from = points[index - 1];
    return from && distance(from, to) > 0.5 ? [[from, to]] : [];
  });
}

export const length = (points: Point[]) => legs(points).reduce((sum, [from, to]) => sum + distance(from, to), 0);

/** The point that lies `travelled` along a line. */
export function along(points: Point[], travelled: number): Point {
  let left = travelled;
  for (const [from, to] of legs(points)) {
    if (left <= distance(from, to)) return between(from, to, left / distance(from, to));
    left -= distance(from, to);
  }
  return points.at(-1) ?? point(0, 0);
}

/** SVG path data for a line with round bends. */
export function roundedPath(points: Point[]): string {
  const write = ({ x, y }: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;
  return legs(points)
    .map(([from, to], index, all) => {
      const start = index === 0 ? `M${write(from)}` : "";
      const next = all[index + 1]?.[1];
      if (!next) return `${start}L${write(to)}`;
      const radius = Math.min(BEND, distance(from, to) / 2, distance(to, next) / 2);
      const [entry, exit] = [from, next].map((end) => write(between(to, end, radius / distance(to, end))));
      return `${start}L${entry}Q${write(to)} ${exit}`;
    })
    .join("");
}

/** SVG path data for an open arrowhead at the end of a line. */
export function arrowhead(points: Point[], size = 5): string {
  const last = legs(points).at(-1);
  if (!last) return "";
  const [from, tip] = last;
  const base = between(tip, from, size / distance(from, tip));
  const [dx, dy] = [tip.y - base.y, base.x - tip.x];
  return `M${base.x + dx} ${base.y + dy}L${tip.x} ${tip.y}L${base.x - dx} ${base.y - dy}`;
}
