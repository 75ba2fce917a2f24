// For each of: Double Float
package kotlin.math

// The natives compute in Double, and give back the type that they were given.
external fun sin(x: T): T
external fun cos(x: T): T
external fun tan(x: T): T
external fun asin(x: T): T
external fun acos(x: T): T
external fun atan(x: T): T
external fun sinh(x: T): T
external fun cosh(x: T): T
external fun tanh(x: T): T
external fun asinh(x: T): T
external fun acosh(x: T): T
external fun atanh(x: T): T
external fun sqrt(x: T): T
external fun cbrt(x: T): T
external fun exp(x: T): T
external fun expm1(x: T): T
external fun ln(x: T): T
external fun ln1p(x: T): T
external fun log10(x: T): T
external fun ceil(x: T): T
external fun floor(x: T): T
external fun truncate(x: T): T
external fun round(x: T): T
external fun atan2(y: T, x: T): T
external fun hypot(x: T, y: T): T
@Native("pow") external fun T.pow(x: T): T
@Native("withSign") external fun T.withSign(sign: T): T
@Native("nextTowards") external fun T.nextTowards(to: T): T
fun T.pow(n: Int): T = pow(n.toElem())
fun T.withSign(sign: Int): T = withSign(sign.toElem())
fun T.nextUp(): T = nextTowards(T.POSITIVE_INFINITY)
fun T.nextDown(): T = nextTowards(T.NEGATIVE_INFINITY)
val T.ulp: T get() = if (isInfinite()) abs(this) else if (abs(this) == T.MAX_VALUE) T.MAX_VALUE - T.MAX_VALUE.nextDown() else abs(this).nextUp() - abs(this)
fun log(x: T, base: T): T = if (base <= 0 || base == 1.toElem()) T.NaN else (ln(x.toDouble()) / ln(base.toDouble())).toElem()
fun log2(x: T): T = log(x, 2.toElem())
fun abs(x: T): T = x.withSign(1)
fun sign(x: T): T = if (x > 0 || x < 0) 1.toElem().withSign(x) else x
fun max(a: T, b: T): T = maxOf(a, b)
fun min(a: T, b: T): T = minOf(a, b)
val T.absoluteValue: T get() = abs(this)
val T.sign: T get() = sign(this)
fun T.roundToLong(): Long = if (isNaN()) throw IllegalArgumentException("Cannot round NaN value.") else Math.round(toDouble())
fun T.roundToInt(): Int = roundToLong().toDouble().toInt()
