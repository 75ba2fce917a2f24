package kotlin.random

/** A source of random numbers. `Random(seed)` gives the numbers that it gives on a JVM. */
abstract class Random {
    abstract fun nextBits(bitCount: Int): Int
    open fun nextInt(): Int = nextBits(32)
    /** A number from 0 up to [until], which it is never. */
    open fun nextInt(until: Int): Int = nextInt(0, until)
    open fun nextInt(from: Int, until: Int): Int {
        checkBounds(until > from, from, until)
        val n = until - from
        if (n and -n == n) return from + nextBits(n.countTrailingZeroBits())
        while (n > 0) { val bits = nextInt() ushr 1; val offset = bits % n; if (bits - offset + (n - 1) >= 0) return from + offset }
        while (true) { val value = nextInt(); if (value >= from && value < until) return value }
    }
    open fun nextLong(): Long = (nextInt().toLong() shl 32) + nextInt()
    open fun nextLong(until: Long): Long = nextLong(0L, until)
    open fun nextLong(from: Long, until: Long): Long {
        checkBounds(until > from, from, until)
        val n = until - from
        if (n > 0 && n and -n == n) {
            val bits = n.countTrailingZeroBits()
            return from + if (bits < 32) nextBits(bits).toLong() else (if (bits == 32) 0L else nextBits(bits - 32).toLong() shl 32) + Integer.toUnsignedLong(nextInt())
        }
        while (n > 0) { val bits = nextLong() ushr 1; val offset = bits % n; if (bits - offset + (n - 1) >= 0) return from + offset }
        while (true) { val value = nextLong(); if (value >= from && value < until) return value }
    }
    open fun nextBoolean(): Boolean = nextBits(1) != 0
    open fun nextFloat(): Float = nextBits(24) / 16777216f
    open fun nextDouble(): Double = ((nextBits(26).toLong() shl 27) + nextBits(27)) / 9007199254740992.0
    open fun nextDouble(until: Double): Double = nextDouble(0.0, until)
    open fun nextDouble(from: Double, until: Double): Double {
        checkBounds(until > from, from, until)
        val value = if ((until - from).isInfinite()) { val half = nextDouble() * (until / 2 - from / 2); from + half + half } else from + nextDouble() * (until - from)
        return if (value >= until) until.nextDown() else value
    }
    open fun nextBytes(size: Int): ByteArray = nextBytes(ByteArray(size))
    open fun nextBytes(array: ByteArray): ByteArray {
        for (start in 0 until array.size step 4) {
            val count = minOf(4, array.size - start)
            val bits = if (count == 4) nextInt() else nextBits(count * 8)
            for (i in 0 until count) array[start + i] = (bits ushr 8 * i).toByte()
        }
        return array
    }
    private fun checkBounds(isOrdered: Boolean, from: Any, until: Any) { require(isOrdered) { "Random range is empty: [$from, $until)." } }

    companion object Default : Random() { override fun nextBits(bitCount: Int): Int = upperBits(randomInt(), bitCount) }
}

/** From the run's seeded stream. */
private external fun randomInt(): Int
private fun upperBits(value: Int, bitCount: Int): Int = if (bitCount == 0) 0 else value ushr 32 - bitCount

fun Random(seed: Int): Random = XorWowRandom(seed, seed shr 31)
fun Random(seed: Long): Random = XorWowRandom(seed.toInt(), (seed shr 32).toInt())
fun Random.nextInt(range: IntRange): Int { require(!range.isEmpty()) { "Cannot get random in empty range: $range" }; return nextIn(range) }
fun Random.nextLong(range: LongRange): Long { require(!range.isEmpty()) { "Cannot get random in empty range: $range" }; return nextIn(range) }
fun java.util.Random.asKotlinRandom(): Random = PlatformRandom(this)
fun Random.nextUInt(): UInt = nextInt().toUInt()
fun Random.nextULong(): ULong = nextLong().toULong()

/** Marsaglia's xorwow. */
private class XorWowRandom(private var x: Int, private var y: Int) : Random() {
    private var z: Int = 0
    private var w: Int = 0
    private var v: Int = x.inv()
    private var counter: Int = (x shl 10) xor (y ushr 4)
    init { repeat(64) { nextInt() } }

    override fun nextBits(bitCount: Int): Int = upperBits(nextInt(), bitCount)
    override fun nextInt(): Int {
        val mixed = x xor (x ushr 2)
        x = y; y = z; z = w; w = v
        v = mixed xor (mixed shl 1) xor w xor (w shl 4)
        counter += 362437
        return v + counter
    }
}

private class PlatformRandom(private val source: java.util.Random) : Random() {
    override fun nextBits(bitCount: Int): Int = upperBits(source.nextInt(), bitCount)
    override fun nextInt(until: Int): Int = source.nextInt(until)
}
