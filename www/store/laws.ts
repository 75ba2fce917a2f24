/** What a set of outcomes has in common, and what it does not, in a few sentences. */

import type { Status } from "../engine/index.ts";
import type { Phrase } from "./trace.ts";

/** The order of this many lines is compared, so that a set of them fits in one integer. */
const MOST_ORDERED = 30;
const MOST_NAMED = 5;
const MOST_CHAINS = 4;
const LONGEST_LINE = 40;

const ENDINGS: Partial<Record<Status, string>> = {
  finished: "finish",
  crashed: "crash",
  deadlock: "deadlock",
  limit: "reach a limit",
};

export interface Output {
  status: Status;
  lines: string[];
}

type Sentence = Phrase[];

export interface Laws {
  /** True of every one of the outcomes. */
  shared: Sentence[];
  varying: Sentence[];
}

/** A line's nth printing within an output. */
interface Printing {
  line: string;
  nth: number;
  /** In how many outcomes. */
  seen: number;
}

const text = (value: string): Phrase => ({ kind: "text", value });

function name({ line, nth }: Printing): Sentence {
  const value = line.trim().length > LONGEST_LINE ? `${line.trim().slice(0, LONGEST_LINE)}…` : line.trim();
  return [value ? { kind: "code", value } : text("an empty line"), ...(nth > 1 ? [text(` (no. ${nth})`)] : [])];
}

function listed(printings: Printing[], last = " and "): Sentence {
  const named = printings.slice(0, printings.length > MOST_NAMED + 1 ? MOST_NAMED : undefined).map(name);
  const rest = printings.length - named.length;
  const all = rest > 0 ? [...named, [text(`${rest.toLocaleString("en")} more`)]] : named;
  return all.flatMap((item, index) => (index === 0 ? item : [text(index === all.length - 1 ? last : ", "), ...item]));
}

const are = (printings: Printing[], rest: string) => [
  ...listed(printings),
  text(`${printings.length === 1 ? " is" : " are"} ${rest}`),
];

/** Each output as printings, which are shared between the outputs. */
function printingsOf(outputs: Output[]): Printing[][] {
  const known = new Map<string, Printing[]>();
  return outputs.map(({ lines }) => {
    const counts = new Map<string, number>();
    return lines.map((line) => {
      const [all, earlier] = [known.get(line) ?? [], counts.get(line) ?? 0];
      const printing = all[earlier] ?? { line, nth: earlier + 1, seen: 0 };
      all[earlier] = printing;
      printing.seen++;
      known.set(line, all);
      counts.set(line, earlier + 1);
      return printing;
    });
  });
}

/** How many lines all outputs have alike, counted with `place` and no further than `most`. */
function alike(outputs: Output[], most: number, place: (count: number) => number): number {
  const agree = (at: number) => outputs.every(({ lines }) => lines.at(at) === outputs[0]?.lines.at(at));
  let count = 0;
  while (count < most && agree(place(count))) count++;
  return count;
}

/** `fixed` are in every output, and are given in the order of one. */
function order(fixed: Printing[], outputs: Printing[][]): Laws {
  const bits = new Map(fixed.map((printing, index) => [printing, 1 << index]));
  const bit = (printing: Printing) => bits.get(printing) ?? 0;
  const earlier = new Map(fixed.map((printing) => [printing, -1]));
  for (const output of outputs) {
    let printed = 0;
    for (const printing of output.filter((printing) => bits.has(printing))) {
      earlier.set(printing, (earlier.get(printing) ?? 0) & printed);
      printed |= bit(printing);
    }
  }
  const precedes = (one: Printing, other: Printing) => ((earlier.get(other) ?? 0) & bit(one)) !== 0;
  const isBound = (one: Printing, other: Printing) => precedes(one, other) || precedes(other, one);
  const pairs = fixed.flatMap((one, index) => fixed.slice(index + 1).map((other) => [one, other] as const));

  const chains: Printing[][] = [];
  for (const [one, other] of pairs) {
    if (!precedes(one, other) || fixed.some((between) => precedes(one, between) && precedes(between, other))) continue;
    const chain = chains.find((chain) => chain.at(-1) === one);
    if (chain) chain.push(other);
    else chains.push([one, other]);
  }
  const shared = chains.slice(0, MOST_CHAINS).map((chain) => {
    const [one, other] = chain as [Printing, Printing];
    return chain.length === 2
      ? [...name(one), text(" comes before "), ...name(other), text(".")]
      : [...listed(chain), text(" come in that order.")];
  });

  const free = fixed.filter((one) => !fixed.some((other) => isBound(one, other)));
  const bound = fixed.filter((printing) => !free.includes(printing));
  const [loose, ...more] = pairs.filter((pair) => !isBound(...pair) && pair.every((it) => bound.includes(it)));
  const varying: Sentence[] = [];
  if (free.length > 0 && bound.length > 0) {
    varying.push([...listed(free), text(" can come before or after "), ...listed(bound, " or "), text(".")]);
  } else if (free.length > 1) {
    varying.push(
      free.length === 2
        ? [...listed(free), text(" come in either order.")]
        : [text("Any of "), ...listed(free), text(" can come before any other.")],
    );
  }
  if (loose) {
    const others =
      more.length > 0 ? `, as ${more.length === 1 ? "does 1 more pair" : `do ${more.length} more pairs`}` : "";
    varying.push([...listed([...loose]), text(` come in either order${others}.`)]);
  }
  return { shared, varying };
}

export function lawsOf(outputs: Output[]): Laws {
  const [shared, varying]: [Sentence[], Sentence[]] = [[], []];
  const all = printingsOf(outputs);
  const [first = []] = all;
  if (outputs.length < 2) return { shared, varying };

  const endings = [...new Set(outputs.map(({ status }) => ENDINGS[status]))];
  if (endings.length > 1) varying.push([text(`It can ${endings.join(", or ")}.`)]);

  const shortest = outputs.reduce((least, { lines }) => Math.min(least, lines.length), Infinity);
  const head = alike(outputs, shortest, (count) => count);
  const tail = alike(outputs, shortest - head, (count) => -1 - count);
  const edge = (count: number, printing: Printing | undefined, end: string) => {
    if (count > 1) shared.push([text(`The ${end} ${count.toLocaleString("en")} lines are the same.`)]);
    else if (count === 1 && printing) shared.push([...name({ ...printing, nth: 1 }), text(` comes ${end}.`)]);
  };

  const isSometimes = ({ seen }: Printing) => seen < outputs.length;
  const sometimes = [...new Set(all.flatMap((output) => output.filter(isSometimes)))];
  const fixed = first.slice(head, first.length - tail).filter((printing) => !isSometimes(printing));
  const ordered = order(fixed.slice(0, MOST_ORDERED), all);

  if (sometimes.length === 0 && fixed.length > 0) shared.push([text(`It prints the same ${first.length} lines.`)]);
  edge(head, first[0], "first");
  if (sometimes.length > 0 && fixed.length > 0) shared.push(are(fixed, "printed."));
  shared.push(...ordered.shared);
  edge(tail, first.at(-1), "last");

  if (all.every((output) => output.filter(isSometimes).length === 1)) {
    varying.push([text("It can print "), ...listed(sometimes, " or "), text(".")]);
  } else if (sometimes.length > 0) {
    varying.push(are(sometimes, "printed only sometimes."));
  }
  return { shared, varying: [...varying, ...ordered.varying] };
}
