// For each of: Int Long
package kotlin

fun T.floorDiv(other: T): T { val quotient = this / other; return if ((this xor other) < 0 && quotient * other != this) quotient - 1 else quotient }
/** The remainder, with the sign of [other]. */
fun T.mod(other: T): T = this - floorDiv(other) * other
@Native("countOneBits") external fun T.countOneBits(): Int
@Native("countLeadingZeroBits") external fun T.countLeadingZeroBits(): Int
fun T.countTrailingZeroBits(): Int = (inv() and this - 1).countOneBits()
fun T.takeLowestOneBit(): T = this and -this
fun T.takeHighestOneBit(): T = this and (T.MIN_VALUE ushr countLeadingZeroBits())
fun T.rotateLeft(bitCount: Int): T = (this shl bitCount) or (this ushr -bitCount)
fun T.rotateRight(bitCount: Int): T = rotateLeft(-bitCount)
