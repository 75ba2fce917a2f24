/** A browser optimises wasm only after it has run for a while, so an idle engine exercises its runtime once. */

import type { Mode, RunOptions } from "./types.ts";

const IDLE_MS = 100;
const EXERCISE = `fun main() = runBlocking {
    val numbers = Channel<Int>()
    var sum = 0
    List(2) { launch { repeat(40_000) { sum++; yield() } } }.joinAll()
    coroutineScope { repeat(20_000) { launch { numbers.send(async { 1 }.await()) } }; repeat(20_000) { numbers.receive() } }
    withContext(Dispatchers.Default) { repeat(10_000) { launch { } } }
    flow { repeat(20_000) { emit(it) } }.filter { it > 0 }.map { it }.buffer().collect { sum += it }
    List(5_000) { async { withTimeout(9) { delay(1) } } }.awaitAll()
    launch { repeat(5_000) { launch { awaitCancellation() } } }.also { repeat(2) { yield() } }.cancelAndJoin()
    val lines = List(6_000) { "%d, key %.1f".format(it, it % 7 / 2.0) }
    lines.groupBy { it.split(",").last().trim().uppercase() }.values.joinToString { it.sorted().first() }
    buildString { for (line in lines) append(Regex("[a-z]+ (.+)").find(line)?.value).append(line.count { it.isDigit() }) }
    sequence { repeat(10_000) { yield(it) } }.sum()
}`;

const warm = new Set<Mode>();
let exercise: AbortController | undefined;

/** Real work always goes first. */
export function interruptWarmUp(): void {
  exercise?.abort();
}

export function warmUpWhenIdle(mode: Mode, run: (source: string, options: RunOptions) => Promise<unknown>): void {
  if (warm.has(mode)) return;
  interruptWarmUp();
  exercise = new AbortController();
  const { signal } = exercise;
  setTimeout(() => {
    if (signal.aborted) return;
    warm.add(mode);
    // Whatever fails here fails the next real run too, which reports it.
    run(EXERCISE, { mode, signal }).catch(() => {});
  }, IDLE_MS);
}
