/** The state of writing one program: its dice, and what is in reach at the place being written. */

export type Kind =
  | "job"
  | "completable"
  | "deferred"
  | "promise"
  | "source"
  | "sink"
  | "mutex"
  | "semaphore"
  | "hot"
  | "shared"
  | "state"
  | "continuation";

export const TOPICS = [
  "cancel",
  "fail",
  "time",
  "context",
  "channel",
  "select",
  "sync",
  "flow",
  "hot",
  "callback",
] as const;
export type Topic = (typeof TOPICS)[number];

/** A way to write something: its weight, which is 0 or false where it does not apply, and the text. */
export type Option = [weight: number | false, write: () => string];

export class Dice {
  #state: number;
  #ids = 0;

  constructor(seed: number) {
    this.#state = Math.imul(seed + 1, 0x9e3779b1);
  }

  /** From 0 up to, and not including, `limit`. */
  below(limit: number): number {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) | 0;
    const mixed = Math.imul(this.#state ^ (this.#state >>> 15), 0x85ebca6b);
    return Math.floor(((mixed >>> 0) / 2 ** 32) * limit);
  }

  pick<T>(...choices: T[]): T {
    return choices[this.below(choices.length)] as T;
  }

  choose(options: Option[]): string {
    let rest = this.below(options.reduce((sum, [weight]) => sum + Number(weight), 0));
    for (const [weight, write] of options) {
      rest -= Number(weight);
      if (rest < 0) return write();
    }
    throw new Error("no option applies");
  }

  /** A number that nothing else in the program has, for a name, a value or a line of output. */
  id(): number {
    return ++this.#ids;
  }

  get idsUsed(): number {
    return this.#ids;
  }
}

export interface Place {
  dice: Dice;
  /** A program keeps to a few topics, so that their operations meet often. */
  topics: Set<Topic>;
  depth: number;
  /** Whether the program has a virtual clock. */
  virtual: boolean;
  /** Whether the dispatcher here uses that clock. Elsewhere a timer would be real, and fire on another thread. */
  timed: boolean;
  /** Whether `this` is the scope of the coroutine that runs here. */
  scoped: boolean;
  variables: { name: string; kinds: Kind[] }[];
}

export function inside(place: Place, changes: Partial<Place> = {}): Place {
  return { ...place, depth: place.depth + 1, variables: [...place.variables], ...changes };
}

export function declare(place: Place, value: string, ...kinds: Kind[]): string {
  const name = `${kinds[0]}${place.dice.id()}`;
  place.variables.push({ name, kinds });
  return `val ${name} = ${value}`;
}

/** An option that applies where a variable of that kind is in reach. */
export function using(place: Place, kind: Kind, weight: number | false, write: (name: string) => string): Option {
  const names = place.variables.filter(({ kinds }) => kinds.includes(kind)).map(({ name }) => name);
  return [names.length > 0 && weight, () => write(place.dice.pick(...names))];
}

export function about(place: Place, topic: Topic, options: Option[]): Option[] {
  return place.topics.has(topic) ? options : [];
}

export function log({ dice }: Place, ...values: string[]): string {
  return `log(${[dice.id(), ...values].join(", ")})`;
}

export function braces(lines: string[], parameters = ""): string {
  return `{${parameters && ` ${parameters} ->`}\n${lines.join("\n").replace(/^/gm, "    ")}\n}`;
}

/** Few and round, so that timers often tie. */
export function millis({ dice }: Place): number {
  return dice.pick(0, 10, 10, 20, 20, 30, 50, 100);
}

export function pause(place: Place): string {
  return place.timed && place.dice.below(3) ? `delay(${millis(place)})` : "yield()";
}

export function failure({ dice }: Place): string {
  const id = dice.id();
  return dice.pick(`Failure(${id})`, `IllegalStateException("${id}")`, `CancellationException("${id}")`);
}

export function overflow({ dice }: Place): string {
  return `BufferOverflow.${dice.pick("SUSPEND", "SUSPEND", "DROP_OLDEST", "DROP_LATEST")}`;
}

export function capacity({ dice }: Place): string {
  return dice.pick("0", "0", "1", "2", "Channel.BUFFERED", "Channel.UNLIMITED", "Channel.CONFLATED");
}

/** A context with no job, and whether code in it is timed. */
export function jobless(place: Place): [context: string, timed: boolean] {
  const { dice, virtual } = place;
  const onClock: [string, boolean][] = [
    ["StandardTestDispatcher(clock)", true],
    ["UnconfinedTestDispatcher(clock)", true],
  ];
  return dice.pick<[string, boolean]>(
    [`CoroutineName("n${dice.id()}")`, place.timed],
    ["Dispatchers.Unconfined", false],
    ["Dispatchers.Unconfined", false],
    [`Spy(${dice.id()}, ${dice.pick(true, true, false)})`, false],
    [`local.asContextElement(" in ${dice.id()}")`, place.timed],
    ["home", virtual],
    [`home.limitedParallelism(${dice.pick(1, 2)})`, virtual],
    ...(virtual ? onClock : []),
  );
}
