/** Statements about jobs, scopes, failures and callbacks, and the blocks that hold all statements. */

import { channelOptions, selectOptions, syncOptions } from "./channels.ts";
import { flowOptions, hotOptions } from "./flows.ts";
import {
  about,
  braces,
  declare,
  failure,
  inside,
  jobless,
  log,
  millis,
  type Option,
  type Place,
  pause,
  using,
} from "./writer.ts";

const DEEPEST = 4;
const MOST_IDS = 70;

export function canNest({ depth, dice }: Place): boolean {
  return depth < DEEPEST && dice.idsUsed < MOST_IDS;
}

export function statement(place: Place): string {
  const { dice } = place;
  const nests = canNest(place);
  const text = dice.choose([
    [2, () => log(place)],
    [6, () => `${pause(place)}; ${log(place)}`],
    [nests && place.scoped && (place.depth === 0 ? 40 : 8), () => builder(place)],
    [nests && 3, () => log(place, `${dice.pick("coroutineScope", "supervisorScope")} ${valued(place)}`)],
    [nests && 3, () => guarded(place)],
    [nests && 1, () => `repeat(${dice.pick(2, 3)}) ${block(place)}`],
    [nests && 1, () => `call ${block(place)}`],
    [1, () => log(place, "currentCoroutineContext().job", "currentCoroutineContext().job.children.toList()")],
    ...jobOptions(place),
    ...about(place, "cancel", cancelOptions(place)),
    ...about(place, "fail", [[place.depth > 0 && 5, () => `raise(${failure(place)})`]]),
    ...about(place, "time", [[nests && place.timed && 6, () => timeout(place)]]),
    ...about(place, "context", [[nests && 5, () => switched(place)]]),
    ...about(place, "callback", callbackOptions(place)),
    ...about(place, "channel", channelOptions(place)),
    ...about(place, "select", selectOptions(place)),
    ...about(place, "sync", syncOptions(place)),
    ...about(place, "flow", flowOptions(place)),
    ...about(place, "hot", hotOptions(place)),
  ]);
  const catches = !/^(val|try|log\(\d+\)|raise)/.test(text) && dice.below(place.depth === 0 ? 2 : 5) === 0;
  return catches ? `try ${braces([text])} catch (e: Throwable) { ${log(place, "e")} }` : text;
}

export function statements(place: Place, most = 3): string[] {
  return Array.from({ length: 1 + place.dice.below(most) }, () => statement(place));
}

export function block(place: Place, changes: Partial<Place> = {}): string {
  return braces(statements(inside(place, changes)));
}

/** The body of a new scope, which gives an Int. */
function valued(place: Place, timed = place.timed): string {
  return braces([...statements(inside(place, { scoped: true, timed })), `${place.dice.id()}`]);
}

function context(place: Place): [context: string, timed: boolean] {
  const { dice } = place;
  const [first, timed] = place.topics.has("context") && dice.below(2) ? jobless(place) : ["", place.timed];
  const second = dice.choose([
    [12, () => ""],
    [place.topics.has("fail") && 4, () => `handler(${dice.id()})`],
    [1, () => dice.pick("Job()", "NonCancellable", "SupervisorJob(currentCoroutineContext().job)")],
    using(place, "job", 2, (job) => job),
  ]);
  return [[first, second].filter(Boolean).join(" + ") || "EmptyCoroutineContext", timed];
}

function builder(place: Place): string {
  const { dice } = place;
  const [elements, timed] = context(place);
  const start = dice.pick("", "", "", "", "LAZY", "ATOMIC", "UNDISPATCHED");
  const given = [elements.replace("EmptyCoroutineContext", ""), start && `start = CoroutineStart.${start}`];
  const list = given.some(Boolean) ? `(${given.filter(Boolean).join(", ")})` : "";
  const declaration = dice.below(3)
    ? declare(place, `launch${list} ${block(place, { scoped: true, timed })}`, "job")
    : declare(place, `async${list} ${valued(place, timed)}`, "deferred", "job");
  const name = place.variables.at(-1)?.name;
  return dice.below(3) ? declaration : `${declaration}\n${name}.invokeOnCompletion { ${log(place, "it")} }`;
}

function switched(place: Place): string {
  const [elements, timed] = context(place);
  return log(place, `withContext(${elements}) ${valued(place, timed)}`);
}

function timeout(place: Place): string {
  return log(place, `${place.dice.pick("withTimeout", "withTimeoutOrNull")}(${millis(place)}) ${valued(place)}`);
}

function guarded(place: Place): string {
  const { dice } = place;
  const body = block(place);
  const handler = () => {
    const lines = [log(place, "e"), ...statements(inside(place), 1), ...dice.pick([], ["throw e"])];
    return `catch (e: ${dice.pick("Throwable", "CancellationException", "Failure")}) ${braces(lines)}`;
  };
  const cleanup = () => {
    const work = dice.below(2) ? `withContext(NonCancellable) ${valued(place)}` : statement(inside(place));
    return `finally ${braces([log(place, "currentCoroutineContext().isActive"), work])}`;
  };
  return `try ${body} ${dice.pick(handler, cleanup, () => `${handler()} ${cleanup()}`)()}`;
}

function jobOptions(place: Place): Option[] {
  const { dice } = place;
  const parent = () => dice.pick("", "currentCoroutineContext().job");
  return [
    [1, () => declare(place, `${dice.pick("Job", "SupervisorJob")}(${parent()})`, "completable", "job")],
    [1, () => declare(place, `CompletableDeferred<Int>(${parent()})`, "promise", "deferred", "job")],
    using(place, "job", 3, (job) => `${job}.join(); ${log(place, `flags(${job})`)}`),
    using(place, "job", 2, (job) => log(place, dice.pick(`flags(${job})`, job, `${job}.start()`, `${job}.parent`))),
    using(place, "deferred", 4, (deferred) => log(place, `${deferred}.await()`)),
    using(place, "deferred", 1, (deferred) =>
      log(place, `${deferred}.${dice.pick("getCompleted", "getCompletionExceptionOrNull")}()`),
    ),
    using(place, "deferred", 2, (first) =>
      dice.choose([using(place, "deferred", 1, (second) => log(place, `awaitAll(${first}, ${second})`))]),
    ),
    using(place, "completable", 3, (job) =>
      log(place, `${job}.${dice.pick("complete()", `completeExceptionally(${failure(place)})`)}`),
    ),
    using(place, "promise", 4, (promise) =>
      log(place, `${promise}.${dice.pick(`complete(${dice.id()})`, `completeExceptionally(${failure(place)})`)}`),
    ),
  ];
}

function cancelOptions(place: Place): Option[] {
  const { dice, depth } = place;
  const cancel = () => dice.pick("cancel()", `cancel(CancellationException("${dice.id()}"))`, "cancelChildren()");
  return [
    using(place, "job", 7, (job) => `${job}.${cancel()}; ${log(place, `flags(${job})`)}`),
    using(place, "job", 3, (job) => `${job}.cancelAndJoin(); ${log(place, `flags(${job})`)}`),
    [depth > 0 && 2, () => `currentCoroutineContext().${cancel()}`],
    [1, () => "currentCoroutineContext().ensureActive()"],
    [depth > 0 && 1, () => `try { awaitCancellation() } catch (e: CancellationException) { ${log(place, "e")} }`],
  ];
}

function callbackOptions(place: Place): Option[] {
  const { dice } = place;
  const resumption = () =>
    dice.pick(
      `resume(${dice.id()})`,
      `resume(${dice.id()}) { cause, value, _ -> ${log(place, "cause", "value")} }`,
      `resumeWithException(${failure(place)})`,
      `cancel(${failure(place)})`,
    );
  const suspension = (work: string) => {
    const lines = [`it.invokeOnCancellation { cause -> ${log(place, "cause")} }`, work];
    return log(place, `suspendCancellableCoroutine<Int> ${braces(lines)}`);
  };
  return [
    [1, () => suspension(`it.${resumption()}`)],
    using(place, "continuation", place.depth > 0 && 7, (waiting) => suspension(`${waiting}.add(it)`)),
    using(place, "continuation", 7, (waiting) => log(place, `${waiting}.removeFirstOrNull()?.${resumption()}`)),
    using(
      place,
      "job",
      1,
      (job) => `${job}.invokeOnCompletion { raise(${failure(place)}) }${dice.pick("", ".dispose()")}`,
    ),
  ];
}
