// For each of: BigInteger BigDecimal
package kotlin

import java.math.Self

operator fun Self.plus(other: Self): Self = add(other)
operator fun Self.minus(other: Self): Self = subtract(other)
operator fun Self.times(other: Self): Self = multiply(other)
operator fun Self.rem(other: Self): Self = remainder(other)
operator fun Self.unaryMinus(): Self = negate()
operator fun Self.inc(): Self = add(Self.ONE)
operator fun Self.dec(): Self = subtract(Self.ONE)
fun Int.toSelf(): Self = Self.valueOf(toLong())
fun Long.toSelf(): Self = Self.valueOf(this)
