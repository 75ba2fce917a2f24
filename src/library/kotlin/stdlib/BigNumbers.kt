package kotlin

import java.math.*

operator fun BigInteger.div(other: BigInteger): BigInteger = divide(other)
operator fun BigDecimal.div(other: BigDecimal): BigDecimal = divide(other, RoundingMode.HALF_EVEN)
infix fun BigInteger.shl(n: Int): BigInteger = shiftLeft(n)
infix fun BigInteger.shr(n: Int): BigInteger = shiftRight(n)
fun BigInteger.toBigDecimal(): BigDecimal = BigDecimal(this)
fun Double.toBigDecimal(): BigDecimal = BigDecimal(toString())
fun Float.toBigDecimal(): BigDecimal = BigDecimal(toString())
fun String.toBigDecimal(): BigDecimal = BigDecimal(this)
fun String.toBigDecimalOrNull(): BigDecimal? = runCatching { toBigDecimal() }.getOrNull()
fun String.toBigInteger(radix: Int = 10): BigInteger = BigInteger(this, checkRadix(radix))
fun String.toBigIntegerOrNull(radix: Int = 10): BigInteger? = bigOfText(this, checkRadix(radix))?.let { BigInteger(it) }
