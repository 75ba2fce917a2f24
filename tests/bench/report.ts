/** What sections find, and how it is printed. A figure is NaN where its run went wrong. */

export type Cell = string | number | undefined;

export interface Table {
  title: string;
  /** How it was measured. */
  method: string;
  header: string[];
  rows: Cell[][];
}

export interface Target {
  what: string;
  measured: string;
  must: string;
  holds: boolean;
}

export interface Findings {
  targets: Target[];
  tables: Table[];
}

export function reportFault(where: string, error: unknown): void {
  console.error(`${where}: ${(error as Error).message}`);
  process.exitCode = 1;
}

/** A wrong output costs one figure, and fails the benchmark at its end. */
export function orWrong(where: string, figure: Promise<number>): Promise<number> {
  return figure.catch((error) => {
    reportFault(where, error);
    return NaN;
  });
}

export function figure(value: number, decimals = Math.abs(value) < 10 ? 1 : 0): string {
  return Number.isNaN(value) ? "wrong" : value.toLocaleString("en", { maximumFractionDigits: decimals });
}

export function times(ratio: number): string {
  return Number.isNaN(ratio) ? "wrong" : `${figure(ratio, ratio < 10 ? 2 : 0)}×`;
}

export type Bound = { least: number } | { most: number };

/** For a bound that each of several named ratios must keep. */
export function eachWithin(bound: Bound, ratios: [string, number][]): Pick<Target, "measured" | "holds"> {
  const slack = (ratio: number) => {
    if (Number.isNaN(ratio)) return -Number.MAX_VALUE;
    return "least" in bound ? ratio - bound.least : bound.most - ratio;
  };
  const worstFirst = ratios.toSorted(([, a], [, b]) => slack(a) - slack(b));
  const kept = ratios.filter(([, ratio]) => slack(ratio) >= 0).length;
  const [name, worst] = worstFirst[0] ?? ["none", NaN];
  const [, middle] = worstFirst[(ratios.length - 1) >> 1] ?? ["none", NaN];
  return {
    measured: `${kept} of ${ratios.length}; median ${times(middle)}, worst ${times(worst)} (${name})`,
    holds: kept > 0 && kept === ratios.length,
  };
}

function printTable(header: string[], rows: Cell[][], alignment: string): void {
  const rule = header.map((_, column) => (column ? alignment : "---"));
  const text = (cell: Cell) => (typeof cell === "number" ? figure(cell) : (cell ?? ""));
  for (const row of [header, rule, ...rows]) console.log(`| ${row.map(text).join(" | ")} |`);
  console.log();
}

export function printReport(found: Findings[]): void {
  const targets = found.flatMap(({ targets }) => targets);
  const rows = targets.map(({ what, measured, must, holds }) => [what, measured, must, holds ? "yes" : "**no**"]);
  if (rows.length) printTable(["what", "measured", "must reach", "holds"], rows, "---");
  for (const { title, method, header, rows } of found.flatMap(({ tables }) => tables)) {
    console.log(`## ${title}\n\n${method}\n`);
    printTable(header, rows, "---:");
  }
}
