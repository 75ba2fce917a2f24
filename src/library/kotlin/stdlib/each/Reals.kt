// For each of: Double Float
package kotlin

fun T.isNaN(): Boolean = this != this
fun T.isInfinite(): Boolean = this == T.POSITIVE_INFINITY || this == T.NEGATIVE_INFINITY
fun T.isFinite(): Boolean = !isNaN() && !isInfinite()
fun T.mod(other: T): T { val rest = this % other; return if (rest < 0 && other > 0 || rest > 0 && other < 0) rest + other else rest }
