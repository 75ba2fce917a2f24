import java.math.*
import kotlin.math.*
import kotlin.random.*

fun show(vararg values: Any?) = println(values.joinToString(" | "))
fun fails(block: () -> Any?) = println(runCatching(block).fold({ "no failure: $it" }, { "$it" }))

fun main() {
    show(2e23, 1e23, 2.0.pow(62), 2.0.pow(-44), 123456789f, 1e10f, 3.4e38f, 1.17549435E-38f, Float.MIN_VALUE, 2.2250738585072014E-308, 5e-324, 0.002, 1234567.125, 1e7, 1e-3, 9.999e-4f, 100f)
    val random = Random(1)
    var digest = 0
    repeat(1500) {
        digest = 31 * digest + "${Double.fromBits(random.nextLong())} ${Float.fromBits(random.nextInt())}".hashCode()
        digest = 31 * digest + "${random.nextDouble() * 10.0.pow(it % 24 - 4).toLong()} ${random.nextFloat() * (1L shl it % 60)} ${random.nextInt(100_000) / 100.0}".hashCode()
        digest = 31 * digest + "%.3f %e".format(random.nextInt(100_000) / 10_000.0, random.nextDouble()).hashCode()
    }
    show(digest)
    show(sqrt(2.0), sin(1.0), cos(PI), exp(2.0), ln(10.0), log10(1000.0), log2(8.0), log(81.0, 3.0), hypot(3.0, 4.0), atan2(1.0, 1.0), cbrt(27.0), 2f.pow(0.5f), 1.5.pow(2), sqrt(2f))
    show(exp(1.0) == E, 10.0.pow(23), 1.05.pow(10), 2.0.pow(-3), (-2.0).pow(3), 0.0.pow(0), (-8.0).pow(1.0 / 3), tan(PI / 4), sin(PI), cos(PI / 2), ln(1.0), log10(0.001), exp(-800.0))
    show(abs(-3), abs(-0.0), (-4L).absoluteValue, (-4).sign, sign(-2.5), truncate(-2.7), 0.49999999999999994.roundToInt(), 2.5f.roundToLong(), 1e18.roundToInt(), Math.round(-0.5), Math.floorMod(-7, 3), (-7.5).mod(2.0), 1.0.ulp, 1.0.nextUp())
    show(12.countTrailingZeroBits(), 12L.countLeadingZeroBits(), 100.takeHighestOneBit(), 1.rotateRight(1), Integer.toBinaryString(-8), Integer.parseInt("42"), 1.5.toBits(), 1.5f.hashCode(), (1L shl 40).hashCode(), Math.max(1, 2), Math.pow(2.0, 3.0))
    fails { Math.multiplyExact(Long.MAX_VALUE, 2L) }
    show(UInt.MAX_VALUE + 1u, ULong.MAX_VALUE / 10u, ULong.MAX_VALUE % 10u, 200.toUByte() + 100.toUByte(), (-1).toUShort(), 1u shl 31, UInt.MAX_VALUE.toInt(), ULong.MAX_VALUE.toDouble(), "4000000000".toUInt(), (1u..3u).toList(), 255u.toString(16), (-1).toUInt().hashCode())

    val big = (1..25).fold(BigInteger.ONE) { product, n -> product * n.toBigInteger() }
    show(big, big / BigInteger("-1000000007"), -big % 97.toBigInteger(), big.negate().mod(97.toBigInteger()), big.bitLength(), big.toLong(), big.toDouble(), big.hashCode(), big.toString(36), big.sqrt(), big shr 70, big.gcd(BigInteger.TWO.pow(40)))
    show(big.nextProbablePrime(), 561.toBigInteger().isProbablePrime(10), 7.toBigInteger().modPow(big, 1009.toBigInteger()), 3.toBigInteger().modInverse(BigInteger.TEN), listOf(1, 2).sumOf { it.toBigInteger() }, BigInteger.probablePrime(24, java.util.Random()).bitLength())
    val price = BigDecimal("19.99")
    show(price * BigDecimal(3), price + BigDecimal("0.010"), price / BigDecimal(3), price.divide(BigDecimal(8)), price.setScale(1, RoundingMode.HALF_UP), BigDecimal(0.1), BigDecimal("1E+3"), BigDecimal("100.00").stripTrailingZeros(), BigDecimal("-0.00000001"), price.toInt(), BigDecimal("1.0") == BigDecimal("1.00"))
    fails { big / BigInteger.ZERO }
    fails { BigDecimal.ONE.divide(BigDecimal(3)) }
    fails { price.setScale(1) }

    val seeded = Random(99L shl 33)
    show(seeded.nextLong(1L shl 20), seeded.nextLong(1L shl 32), seeded.nextLong(1L shl 40), seeded.nextInt(Int.MIN_VALUE, 5), seeded.nextInt(0..Int.MAX_VALUE), seeded.nextBytes(6).toList(), seeded.nextDouble(5.0), (1L..9L).random(seeded), seeded.nextInt(1))
    show((1..6).asSequence().shuffled(seeded).toList(), intArrayOf(1, 2, 3, 4).apply { shuffle(seeded) }.toList(), "abcdef".random(seeded), setOf(1, 2, 3).random(seeded), Random.nextInt(3) in 0..2)
    val legacy = java.util.Random(5)
    show(legacy.nextInt(16), legacy.nextInt(3, 50), legacy.nextLong(), legacy.nextLong(1000), legacy.nextFloat(), legacy.nextBoolean(), legacy.nextGaussian(), legacy.nextGaussian(), (1..6).shuffled(legacy), legacy.nextDouble(2.0, 3.0))
    fails { legacy.nextInt(0) }
    fails { seeded.nextDouble(2.0, 1.0) }
}
