package java.util

/** The JDK's 48-bit linear congruential generator. */
open class Random(seed: Long = kotlin.random.Random.nextLong()) {
    private var state: Long = seed xor 0x5DEECE66DL
    private var spareGaussian: Double? = null

    open fun setSeed(seed: Long) { state = seed xor 0x5DEECE66DL; spareGaussian = null }
    protected open fun next(bits: Int): Int = synchronized(this) { state = (state * 0x5DEECE66DL + 11) and 0xFFFFFFFFFFFFL; (state ushr 48 - bits).toInt() }
    open fun nextInt(): Int = next(32)
    open fun nextInt(bound: Int): Int {
        require(bound > 0) { "bound must be positive" }
        if (bound and -bound == bound) return (bound.toLong() * next(31) shr 31).toInt()
        while (true) { val bits = next(31); if (bits - bits % bound + (bound - 1) >= 0) return bits % bound }
    }
    open fun nextInt(origin: Int, bound: Int): Int = between(origin.toLong(), bound.toLong(), Int.MAX_VALUE.toLong()) { nextInt().toLong() }.toInt()
    open fun nextLong(): Long = (next(32).toLong() shl 32) + next(32)
    open fun nextLong(bound: Long): Long { require(bound > 0) { "bound must be positive" }; return nextLong(0L, bound) }
    open fun nextLong(origin: Long, bound: Long): Long = between(origin, bound, Long.MAX_VALUE) { nextLong() }
    open fun nextBoolean(): Boolean = next(1) != 0
    open fun nextFloat(): Float = next(24) / 16777216f
    open fun nextDouble(): Double = ((next(26).toLong() shl 27) + next(27)) / 9007199254740992.0
    open fun nextDouble(bound: Double): Double { require(bound > 0) { "bound must be finite and positive" }; return nextDouble(0.0, bound) }
    open fun nextDouble(origin: Double, bound: Double): Double { require(origin < bound) { "bound must be greater than origin" }; return minOf(nextDouble() * (bound - origin) + origin, bound.nextDown()) }
    open fun nextBytes(bytes: ByteArray) { var bits = 0; for (i in bytes.indices) { bits = if (i % 4 == 0) nextInt() else bits shr 8; bytes[i] = bits.toByte() } }
    open fun nextGaussian(): Double {
        spareGaussian?.let { spareGaussian = null; return it }
        while (true) {
            val x = 2 * nextDouble() - 1
            val y = 2 * nextDouble() - 1
            val square = x * x + y * y
            if (square < 1 && square > 0) { val scale = Math.sqrt(-2 * Math.log(square) / square); spareGaussian = y * scale; return x * scale }
        }
    }

    private inline fun between(origin: Long, bound: Long, largest: Long, draw: () -> Long): Long {
        require(origin < bound) { "bound must be greater than origin" }
        val n = bound - origin
        while (true) {
            val drawn = draw()
            val bits = drawn ushr 1 and largest
            if (n and -n == n) return origin + (drawn and n - 1)
            if (n < 0 || n > largest) { if (drawn >= origin && drawn < bound) return drawn } else if (bits - bits % n <= largest - (n - 1)) return origin + bits % n
        }
    }
}
