/** Statements about channels, select, Mutex and Semaphore. */

import { block, canNest, statements } from "./statements.ts";
import {
  braces,
  capacity,
  declare,
  failure,
  inside,
  log,
  millis,
  type Option,
  overflow,
  type Place,
  pause,
  using,
} from "./writer.ts";

export function newChannel(place: Place): string {
  const { dice } = place;
  const size = capacity(place);
  const policy = size === "Channel.CONFLATED" ? "" : `, ${overflow(place)}`;
  const report = log(place, '"undelivered"', "it");
  const undelivered = dice.pick("", ` { ${report} }`, ` { ${report} }`, ` { ${report}; raise(${failure(place)}) }`);
  return declare(place, `Channel<Int>(${size}${policy})${undelivered}`, "sink", "source");
}

/** The body of `produce` or `channelFlow`. */
export function producer(place: Place): string {
  const body = inside(place, { scoped: true });
  const own = declare(body, "channel", "sink");
  return braces(["turn()", own, sends(body, body.variables.at(-1)?.name as string), ...statements(body, 2)]);
}

function sends(place: Place, channel: string): string {
  const { dice } = place;
  const lines = [`${channel}.send(${dice.id()}0 + it)`, log(place, "it"), ...dice.pick([], [pause(place)])];
  return `repeat(${dice.pick(1, 2, 3, 4)}) { ${lines.join("; ")} }`;
}

export function channelOptions(place: Place): Option[] {
  const { dice, depth } = place;
  const nests = canNest(place);
  const waits = depth > 0 ? 8 : 1;
  const each = () => braces([`turn(); ${log(place, "it")}`, ...statements(inside(place), 1)]);
  const actor = () => {
    const start = `CoroutineStart.${dice.pick("DEFAULT", "LAZY", "UNDISPATCHED")}`;
    return `actor<Int>(capacity = ${capacity(place)}, start = ${start}) ${braces([`for (it in channel) ${each()}`])}`;
  };
  return [
    [
      nests && place.scoped && 2,
      () => declare(place, `produce<Int>(capacity = ${capacity(place)}) ${producer(place)}`, "source"),
    ],
    [nests && place.scoped && 1, () => declare(place, actor(), "sink")],
    using(place, "sink", waits, (channel) => sends(place, channel)),
    using(place, "sink", 3, (channel) => log(place, `${channel}.trySend(${dice.id()})`, `${channel}.isClosedForSend`)),
    using(place, "sink", 2, (channel) => log(place, `${channel}.close(${dice.pick("", "", failure(place))})`)),
    using(place, "sink", 1, (channel) => `${channel}.invokeOnClose { ${log(place, "it")} }`),
    using(place, "source", waits, (channel) => log(place, `${channel}.${dice.pick("receive", "receiveCatching")}()`)),
    using(place, "source", 2, (channel) =>
      log(place, `${channel}.tryReceive()`, `${channel}.isEmpty`, `${channel}.isClosedForReceive`),
    ),
    using(
      place,
      "source",
      nests && depth > 0 && 4,
      (channel) => `${dice.pick(`for (it in ${channel})`, `${channel}.consumeEach`)} ${each()}`,
    ),
    using(
      place,
      "source",
      1,
      (channel) => `${channel}.cancel(${dice.pick("", `CancellationException("${dice.id()}")`)})`,
    ),
  ];
}

export function selectOptions(place: Place): Option[] {
  const { dice } = place;
  const action = (...values: string[]) =>
    `{ ${[log(place, ...values), ...dice.pick([], [], [pause(place)]), dice.id()].join("; ")} }`;
  const clauses: Option[] = [
    [place.timed && 3, () => `onTimeout(${millis(place)}) ${action()}`],
    [1, () => `onTimeout(0) ${action()}`],
    using(place, "source", 6, (channel) => `${channel}.${dice.pick("onReceive", "onReceiveCatching")} ${action("it")}`),
    using(place, "sink", 4, (channel) => `${channel}.onSend(${dice.id()}) ${action()}`),
    using(place, "deferred", 4, (deferred) => `${deferred}.onAwait ${action("it")}`),
    using(place, "job", 2, (job) => `${job}.onJoin ${action()}`),
  ];
  const select = () => {
    // The library refuses two clauses on one object only where assertions are on, and misbehaves otherwise.
    const written = Array.from({ length: 3 }, () => dice.choose(clauses));
    const byObject = new Map(written.map((clause) => [clause.match(/^\w+/)?.[0], clause]));
    return log(place, `select<Int> ${braces([...byObject.values()])}`);
  };
  return [[place.depth > 0 ? 10 : 2, select]];
}

export function syncOptions(place: Place): Option[] {
  const { dice } = place;
  const nests = canNest(place);
  const owner = () => dice.pick("", "", '"a"', '"b"');
  const held = () => braces([log(place), pause(place), `run ${block(place)}`]);
  return [
    using(place, "mutex", nests && 8, (mutex) => `${mutex}.withLock(${owner()}) ${held()}`),
    using(place, "mutex", 3, (mutex) =>
      log(
        place,
        `${mutex}.${dice.pick("lock", "tryLock", "unlock", "unlock")}(${owner()})`,
        `${mutex}.isLocked`,
        `${mutex}.holdsLock("a")`,
      ),
    ),
    using(place, "semaphore", nests && 6, (semaphore) => `${semaphore}.withPermit ${held()}`),
    using(place, "semaphore", 3, (semaphore) =>
      log(place, `${semaphore}.${dice.pick("acquire", "tryAcquire", "release")}()`, `${semaphore}.availablePermits`),
    ),
  ];
}
