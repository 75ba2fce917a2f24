/** Expressions of type Flow<Int>, and the statements that collect, share and feed them. */

import { producer } from "./channels.ts";
import { canNest, statement } from "./statements.ts";
import {
  braces,
  capacity,
  declare,
  failure,
  inside,
  jobless,
  log,
  millis,
  type Option,
  overflow,
  type Place,
  pause,
  using,
} from "./writer.ts";

/** What a lambda of an operator does besides giving its result. */
function effect(outer: Place): string {
  const place = inside(outer, { scoped: false, depth: outer.depth + 2 });
  return place.dice.choose([
    [5, () => pause(place)],
    [2, () => log(place)],
    [1, () => `turn()\n${statement(place)}`],
  ]);
}

function source(place: Place): string {
  const { dice } = place;
  const emissions = () => Array.from({ length: 1 + dice.below(4) }, () => `${effect(place)}\nemit(${dice.id()})`);
  const ending = () => (place.topics.has("fail") ? dice.pick([], [`raise(${failure(place)})`]) : []);
  const awaitsClose = () =>
    braces([
      `trySend(${dice.id()})`,
      `launch { ${pause(place)}; send(${dice.id()}); close() }`,
      `awaitClose { ${log(place)} }`,
    ]);
  return dice.choose([
    [8, () => `flow<Int> ${braces([...emissions(), log(place), ...ending()])}`],
    [3, () => dice.pick("flowOf(1, 1, 2)", "(1..5).asFlow()", "emptyFlow<Int>()")],
    [canNest(place) && 2, () => `channelFlow<Int> ${producer(inside(place))}`],
    [1, () => `callbackFlow<Int> ${awaitsClose()}`],
    using(place, "source", 3, (channel) => `${channel}.${dice.pick("receiveAsFlow", "consumeAsFlow")}()`),
    using(
      place,
      "hot",
      10,
      (hot) => `${hot}${dice.pick("", "", `.onSubscription { ${log(place)}; emit(0) }`)}.asPlain()`,
    ),
  ]);
}

function operator(place: Place): string {
  const { dice } = place;
  const lambda = (parameters: string, ...last: string[]) => braces([effect(place), ...last], parameters);
  const other = () => flow(inside(place), 1);
  const count = () => dice.pick(1, 2, 3);
  const period = () => dice.pick(10, 20, 50);
  const nests = canNest(place);
  return dice.choose([
    [4, () => `onEach ${lambda("v", log(place, "v"))}`],
    [3, () => `${dice.pick("map", "mapLatest")} ${lambda("v", "v + 1")}`],
    [2, () => `${dice.pick("filter", "takeWhile", "dropWhile", "distinctUntilChangedBy")} { it % 3 != 0 }`],
    [
      3,
      () =>
        `${dice.pick("transform", "transformLatest")}<Int, Int> ${lambda("v", "emit(v)", pause(place), "emit(-v)")}`,
    ],
    [1, () => `transformWhile<Int, Int> ${lambda("v", "emit(v)", "v % 2 == 0")}`],
    [3, () => `${dice.pick("take", "take", "drop")}(${count()})`],
    [
      2,
      () =>
        dice.pick(
          "distinctUntilChanged()",
          "cancellable()",
          "chunked(2).map { it.sum() }",
          "withIndex().map { it.index }",
        ),
    ],
    [1, () => `${dice.pick("scan(0)", "runningReduce")} ${lambda("a, b", "a + b")}`],
    [5, () => dice.pick("conflate()", `buffer(${capacity(place)})`, `buffer(${dice.below(3)}, ${overflow(place)})`)],
    [2, () => `${dice.pick("onStart", "onEmpty")} ${lambda("", `emit(${dice.id()})`)}`],
    [3, () => `onCompletion ${braces([log(place, "e"), effect(place), ...dice.pick([], ["emit(0)"])], "e")}`],
    [2, () => `catch ${lambda("e", log(place, "e"), dice.pick("emit(0)", "throw e", ""))}`],
    [1, () => `retry(${count()}) ${lambda("e", log(place, "e"), "true")}`],
    [nests && 3, () => `${dice.pick("zip", "combine")}(${other()}) ${lambda("a, b", "a * 100 + b")}`],
    [nests && 1, () => `combineTransform<Int, Int, Int>(${other()}) ${lambda("a, b", "emit(a)", "emit(b)")}`],
    [nests && 1, () => `let { merge(it, ${other()}) }`],
    [
      nests && 4,
      () =>
        `${dice.pick("flatMapConcat", "flatMapLatest", "flatMapMerge", `flatMapMerge(${count()})`)} ${braces([other()])}`,
    ],
    [place.timed && 4, () => `${dice.pick("debounce", "sample", "timeout")}(${period()}.milliseconds)`],
    [place.timed && 1, () => "debounce { it.mod(3) * 10L }"],
  ]);
}

function flow(place: Place, operators = place.dice.below(5)): string {
  if (operators === 0) return source(place);
  if (!place.topics.has("context") || place.dice.below(4)) return `${flow(place, operators - 1)}.${operator(place)}`;
  const [context, timed] = jobless(place);
  // Fusion may drop either of two dispatchers, so the upstream is timed only if both are.
  return `${flow({ ...place, timed: timed && place.timed }, operators - 1)}.flowOn(${context})`;
}

function collection(place: Place, upstream: string): string {
  const { dice } = place;
  const each = () => braces([log(place, "v"), effect(place)], "v");
  const terminals = [
    "toList()",
    "toList()",
    "first()",
    "firstOrNull { it > 2 }",
    "single()",
    "last()",
    "count()",
    "reduce { a, b -> a + b }",
  ];
  return dice.choose([
    [4, () => `${upstream}.${dice.pick("collect", "collect", "collectLatest")} ${each()}`],
    [2, () => log(place, `${upstream}.${dice.pick(...terminals)}`)],
    [place.scoped && 3, () => declare(place, `${upstream}.onEach ${each()}.launchIn(this)`, "job")],
    [place.scoped && place.topics.has("channel") && 1, () => declare(place, `${upstream}.produceIn(this)`, "source")],
  ]);
}

export function flowOptions(place: Place): Option[] {
  return [[canNest(place) && 14, () => collection(place, flow(place))]];
}

export function newSharedFlow(place: Place): string {
  const [replay, extra] = [place.dice.below(3), place.dice.below(3)];
  const policy = replay + extra > 0 ? `, ${overflow(place)}` : "";
  return declare(place, `MutableSharedFlow<Int>(${replay}, ${extra}${policy})`, "shared", "hot");
}

function sharing(place: Place): string {
  const { dice, timed } = place;
  const timeouts = timed ? `${millis(place)}${dice.pick("", `, ${millis(place)}`)}` : dice.pick("", "0, 0");
  const started = `SharingStarted.${dice.pick("Eagerly", "Lazily", `WhileSubscribed(${timeouts})`, `WhileSubscribed(${timeouts})`)}`;
  const call = dice.pick(
    `shareIn(this, ${started}, ${dice.below(3)})`,
    `stateIn(this, ${started}, 0)`,
    "stateIn(this)",
  );
  const upstream = flow(place);
  // Sharing takes over a `flowOn` that it can fuse with, and its timeouts would then leave the virtual clock.
  const unfused = timed && call.includes("WhileSubscribed") && upstream.includes(".flowOn(") ? ".onEach { }" : "";
  return declare(place, `${upstream}${unfused}.${call}`, "hot");
}

export function hotOptions(place: Place): Option[] {
  const { dice } = place;
  const nests = canNest(place);
  const value = () => dice.pick(1, 2, dice.id());
  return [
    [nests && place.scoped && 5, () => sharing(place)],
    using(place, "hot", nests && place.depth > 0 && 10, (hot) =>
      collection(place, dice.pick(hot, `${hot}.take(2)`, `${hot}.asPlain().${operator(place)}`)),
    ),
    using(place, "hot", 1, (hot) => log(place, `${hot}.replayCache`)),
    using(
      place,
      "shared",
      6,
      (shared) => `repeat(${dice.pick(1, 2, 4)}) { ${shared}.emit(${dice.id()}0 + it); ${log(place)} }`,
    ),
    using(place, "shared", 3, (shared) =>
      log(place, `${shared}.tryEmit(${dice.id()})`, `${shared}.subscriptionCount.value`),
    ),
    using(place, "shared", 1, (shared) => `${shared}.resetReplayCache()`),
    using(
      place,
      "state",
      6,
      (state) => `${state}.${dice.pick(`value = ${value()}`, "update { it + 1 }", `compareAndSet(1, ${value()})`)}`,
    ),
  ];
}
