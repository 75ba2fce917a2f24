/** Programs that go past each limit, for the tests of every interface. docs/limits.md lists the limits. */

import assert from "node:assert/strict";

const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join("\n");

const nested = (depth: number, open: string, core: string, close: string) =>
  open.repeat(depth) + core + close.repeat(depth);

const WORK = /past the compiler's work limit/;
const SIZE = /past the size limit/;

/** Each with the error that rejects it. `check` does not generate code, so it lets those past `SIZE` pass. */
export const REFUSED: Record<string, [source: string, error: RegExp]> = {
  "a source above 1 MB": [`// ${"x".repeat(1 << 20)}`, /size limit of 1 MB/],
  "deep nesting": [`println(${nested(10_000, "(", "1", ")")})`, /nesting limit of 200/],
  "a long chain of inferred types": [
    `${lines(2000, (n) => `fun f${n}() = f${n + 1}()`)}\nfun f2000() = 1`,
    /nesting limit/,
  ],
  "a type that doubles": [
    `val a0 = 1\n${lines(40, (n) => `val a${n + 1} = a${n} to a${n}`)}`,
    /over 2000 parts|work limit/,
  ],
  "a type that deepens": [`val a0 = 1\n${lines(3000, (n) => `val a${n + 1} = listOf(a${n})`)}`, WORK],
  "thousands of overloads": [lines(2000, (n) => `class C${n}\nfun f(x: C${n}) = 1\nval v${n} = f(C${n}())`), WORK],
  "thousands of type parameters": [`fun <${lines(3000, (n) => `T${n} : T${n + 1},`)} T3000> f(x: T0) = x\nf(1)`, WORK],
  "a when with thousands of branches": [
    `enum class E { ${lines(4000, (n) => `E${n},`)} }\nfun f(e: E) = when (e) {\n${lines(4000, (n) => `E.E${n} -> 1`)}\n}`,
    WORK,
  ],
  "sealed diamonds": [
    `${lines(40, (n) => `sealed interface A${n} : S${n}; sealed interface B${n} : S${n}; sealed interface S${n + 1} : A${n}, B${n}`)}
     sealed interface S0; object O : S40; fun f(s: S0) = when (s) { O -> 1 }`,
    WORK,
  ],
  "inline functions that double": [
    `inline fun twice(f: () -> Unit) { f(); f() }\n${nested(40, "twice {", "", "}")}`,
    SIZE,
  ],
  "finally blocks that double": [
    `fun main() { ${nested(40, "try { if (Random.nextBoolean()) return } finally {", "", "}")} }`,
    SIZE,
  ],
  "thousands of variables across suspensions": [
    `suspend fun main() {\n${lines(9000, (n) => `val v${n} = 1; delay(1)`)}\n}`,
    SIZE,
  ],
};

export const isFoundByCheck = (error: RegExp) => error !== SIZE;

const MEMORY = /its limit of (512 MB|1 GB) of memory/;
const OPERATION = /its limit of work in one operation/;
const started = (code: string) => `println("before")\n${code}`;

/** Each prints a line, and then ends with this reason. */
export const LIMITED: Record<string, [source: string, reason: RegExp]> = {
  "one huge array": [started("IntArray(Int.MAX_VALUE)"), MEMORY],
  "many objects": [started("var all: Any? = null\nwhile (true) all = arrayOf(all, LongArray(200))"), MEMORY],
  "a doubling string": [started('var text = "ab"\nwhile (true) text += text'), MEMORY],
  "a doubling builder": [started('val text = StringBuilder("ab")\nwhile (true) text.append(text)'), MEMORY],
  "a split into millions": [started('"a".repeat(50_000_000).split("")'), MEMORY],
  "a huge pattern": [started('Regex("a".repeat(10_000_000))'), MEMORY],
  "a pattern with endless choices": [started('Regex("(a|b)*c").matches("a".repeat(40_000_000))'), MEMORY],
  "deep stacks on many threads": [
    started(`fun down(n: Int): Int = if (n == 0) { Thread.sleep(Long.MAX_VALUE); 0 } else down(n - 1) + 1
             repeat(5000) { thread { down(20_000) } }`),
    MEMORY,
  ],
  "endless timers": [
    started(
      "while (true) { val kept = LongArray(200); launch(start = CoroutineStart.UNDISPATCHED) { delay(9_000_000); kept.size } }",
    ),
    MEMORY,
  ],
  "endless output": [
    started('val line = "x".repeat(1000)\nwhile (true) println(line)'),
    /its limit of 20 MB of output/,
  ],
  "endless threads": [started("while (true) thread { Thread.sleep(Long.MAX_VALUE) }"), /its limit of 10,000 threads/],
  "a huge product": [started("val big = BigInteger.ONE.shiftLeft(100_000_000) - BigInteger.ONE\nbig * big"), OPERATION],
  "a huge number as text": [started("BigInteger.ONE.shiftLeft(100_000_000).toString()"), OPERATION],
  "a huge text as a number": [started('BigInteger("9".repeat(20_000_000))'), OPERATION],
  "the worst indexOf": [
    started('"a".repeat(2_000_000).indexOf("a".repeat(1_000_000) + "b", ignoreCase = true)'),
    OPERATION,
  ],
};

/** Each prints a line, and would then go on for hours. */
export const ENDLESS: Record<string, string> = {
  "a loop": started("while (true) {}"),
  "a loop that catches everything": started("while (true) try { while (true) {} } catch (all: Throwable) {}"),
  "a pattern that backtracks": started('Regex("(a*)*b").matches("a".repeat(100))'),
  // Not ASCII, for which a class remembers its answers.
  "a pattern with a huge class": started('Regex("[" + "bc".repeat(200_000) + "]").find("é".repeat(5_000_000))'),
  "a run of a huge class": started('Regex("[" + "bc".repeat(200_000) + "é]+").find("é".repeat(5_000_000))'),
  "comparing huge strings": started('val (a, b) = List(2) { "a".repeat(20_000_000) }\nwhile (true) a == b'),
  "huge prefixes": started('val a = "a".repeat(20_000_000)\nval b = a + "b"\nwhile (true) b.startsWith(a)'),
  "sorting huge strings": started('val text = "a".repeat(1_000_000)\nList(1_000_000) { text }.sorted()'),
  "comparing huge numbers": started("val big = BigInteger.ONE.shiftLeft(50_000_000)\nwhile (true) big.compareTo(big)"),
};

export const RECURSION = `var depth = 0
fun down(): Int { depth++; return down() + 1 }
try { down() } catch (full: StackOverflowError) { println(depth >= 10_000) }`;

interface Ended {
  status: string;
  reason: string;
  stdout: string;
}

export function assertLimited({ status, reason, stdout }: Ended, expected: RegExp): void {
  assert.match(reason, expected);
  assert.deepEqual([status, stdout.slice(0, 7)], ["limit", "before\n"]);
}
