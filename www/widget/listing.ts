/** Cuts a snippet into the sample that the reader edits and the code around it, by Kotlin Playground's conventions. */

import { commonIndent, linesOf } from "./markup.ts";
import type { Options } from "./options.ts";

/** Lines above and below the sample. */
export interface Margins {
  above: string[];
  below: string[];
}

export interface Listing {
  /** Without `indent`. */
  sample: string;
  indent: string;
  /** As the author wrote them, with the markers. */
  written: Margins;
  /** What unfolding shows. */
  folded: Margins;
  /** Outside those, and never shown. */
  hidden: Margins;
}

const START = /\/\/sampleStart\s*$/;
const END = /\/\/sampleEnd\s*$/;
const PACKAGE = /^\s*package\s+([^\s;]+)/;
const IMPORT = /^\s*import\s+([^\s;]+)/;

function cut(lines: string[], { markers, from, to }: Options) {
  const around = (start: number, end: number) => ({ above: lines.slice(0, start), below: lines.slice(end) });
  if (from && to && from <= to) {
    return { sample: lines.slice(from - 1, to), written: around(from - 1, to), folded: around(from - 1, to) };
  }
  const start = lines.findIndex((line) => START.test(line));
  const end = lines.findIndex((line, index) => index > start && END.test(line));
  if (!markers || start < 0 || end < 0) {
    return { sample: lines, written: around(0, Infinity), folded: around(0, Infinity) };
  }
  const codeAt = (index: number, marker: RegExp) => [lines[index]?.replace(marker, "").trimEnd() ?? ""].filter(Boolean);
  const { above, below } = around(start, end + 1);
  return {
    sample: [...lines.slice(start + 1, end), ...codeAt(end, END)],
    written: { above: lines.slice(0, start + 1), below: [lines[end]?.replace(/\S.*/, "//sampleEnd") ?? "", ...below] },
    folded: { above: [...above, ...codeAt(start, START)], below },
  };
}

export function parseListing(text: string, dependencies: string[], options: Options): Listing {
  const { sample, written, folded } = cut(linesOf(text), options);
  // The engine takes one file, so the dependencies join this one's package and need no importing.
  const others = dependencies.flatMap(linesOf);
  const packages = others.flatMap((line) => PACKAGE.exec(line)?.[1] ?? []);
  const isNeeded = (line: string) =>
    / as /.test(line) || !packages.includes(IMPORT.exec(line)?.[1]?.replace(/\.[^.]*$/, "") ?? "");
  const staysPut = (line: string) => others.length === 0 || (isNeeded(line) && !PACKAGE.test(line));
  const own = [...folded.above, ...sample];
  const imports = others.filter((line) => IMPORT.test(line) && isNeeded(line) && !own.includes(line));
  const shown = sample.filter(staysPut);
  // The indentation of a raw string is part of its value.
  const isPart = folded.above.length + folded.below.length > 0;
  const indent = isPart && !text.includes('"""') ? commonIndent(shown) : "";
  return {
    sample: shown.map((line) => line.slice(indent.length)).join("\n"),
    indent,
    written,
    folded: { ...folded, above: folded.above.filter(staysPut) },
    hidden: {
      above: [...own.filter((line) => !staysPut(line) && PACKAGE.test(line)), ...new Set(imports)],
      below: others.filter((line) => !PACKAGE.test(line) && !IMPORT.test(line)),
    },
  };
}

export const marked = ({ above, below }: Margins, indent: string): Margins => ({
  above: [...above, `${indent}//sampleStart`],
  below: [`${indent}//sampleEnd`, ...below],
});

/** All that is compiled beside the sample. */
export const surroundings = ({ folded, hidden }: Listing): Margins => ({
  above: [...hidden.above, ...folded.above],
  below: [...folded.below, ...hidden.below],
});

export function joined({ above, below }: Margins, sample: string, indent = ""): string {
  return [...above, ...sample.split("\n").map((line) => line && indent + line), ...below].join("\n");
}

/** The whole program, indented as its author had it. */
export const programOf = (listing: Listing) => joined(surroundings(listing), listing.sample, listing.indent);
