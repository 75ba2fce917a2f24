// For each of: Byte Short
package kotlin.ranges

operator fun T.rangeTo(other: Byte): IntRange = toInt()..other.toInt()
operator fun T.rangeTo(other: Short): IntRange = toInt()..other.toInt()
operator fun T.rangeTo(other: Int): IntRange = toInt()..other
operator fun Int.rangeTo(other: T): IntRange = this..other.toInt()
operator fun T.rangeTo(other: Long): LongRange = toLong()..other
operator fun Long.rangeTo(other: T): LongRange = this..other.toLong()
operator fun T.rangeUntil(other: Byte): IntRange = toInt()..<other.toInt()
operator fun T.rangeUntil(other: Short): IntRange = toInt()..<other.toInt()
operator fun T.rangeUntil(other: Int): IntRange = toInt()..<other
operator fun Int.rangeUntil(other: T): IntRange = this..<other.toInt()
operator fun T.rangeUntil(other: Long): LongRange = toLong()..<other
operator fun Long.rangeUntil(other: T): LongRange = this..<other.toLong()
infix fun T.until(to: Byte): IntRange = toInt() until to.toInt()
infix fun T.until(to: Short): IntRange = toInt() until to.toInt()
infix fun T.until(to: Int): IntRange = toInt() until to
infix fun Int.until(to: T): IntRange = this until to.toInt()
infix fun T.until(to: Long): LongRange = toLong() until to
infix fun Long.until(to: T): LongRange = this until to.toLong()
infix fun T.downTo(to: Byte): IntProgression = toInt() downTo to.toInt()
infix fun T.downTo(to: Short): IntProgression = toInt() downTo to.toInt()
infix fun T.downTo(to: Int): IntProgression = toInt() downTo to
infix fun Int.downTo(to: T): IntProgression = this downTo to.toInt()
infix fun T.downTo(to: Long): LongProgression = toLong() downTo to
infix fun Long.downTo(to: T): LongProgression = this downTo to.toLong()
operator fun ClosedRange<Int>.contains(value: T): Boolean = contains(value.toInt())
operator fun ClosedRange<Long>.contains(value: T): Boolean = contains(value.toLong())
operator fun OpenEndRange<Int>.contains(value: T): Boolean = contains(value.toInt())
operator fun OpenEndRange<Long>.contains(value: T): Boolean = contains(value.toLong())
operator fun IntRange.contains(value: T): Boolean = contains(value.toInt())
operator fun LongRange.contains(value: T): Boolean = contains(value.toLong())
