// For each of: Int Long Char
package kotlin.ranges

import kotlin.random.Random

open class ElemProgression internal constructor(val first: T, val last: T, val step: ElemStep) : Iterable<T> {
    override fun iterator(): Iterator<T> = ElemProgressionIterator(first, last, step, !isEmpty())
    open fun isEmpty(): Boolean = if (step > 0) first > last else first < last
    override fun equals(other: Any?): Boolean = other is ElemProgression && (isEmpty() && other.isEmpty() || first == other.first && last == other.last && step == other.step)
    override fun hashCode(): Int = if (isEmpty()) -1 else 31 * (31 * first.hashCode() + last.hashCode()) + step.hashCode()
    override fun toString(): String = if (step > 0) "$first..$last step $step" else "$first downTo $last step ${-step}"

    companion object {
        fun fromClosedRange(rangeStart: T, rangeEnd: T, step: ElemStep): ElemProgression {
            require(step > 0 || step < 0) { "Step must be non-zero." }
            return ElemProgression(rangeStart, lastOfProgression(rangeStart, rangeEnd, step) as T, step)
        }
    }
}

class ElemRange(start: T, endInclusive: T) : ElemProgression(start, endInclusive, 1), ClosedRange<T>, OpenEndRange<T> {
    override val start: T get() = first
    override val endInclusive: T get() = last
    override val endExclusive: T get() = last + 1
    override fun contains(value: T): Boolean = first <= value && value <= last
    override fun isEmpty(): Boolean = first > last
    override fun equals(other: Any?): Boolean = other is ElemRange && super<ElemProgression>.equals(other)
    override fun hashCode(): Int = if (isEmpty()) -1 else 31 * first.hashCode() + last.hashCode()
    override fun toString(): String = "$first..$last"

    companion object { val EMPTY: ElemRange get() = ElemRange(1.toElem(), 0.toElem()) }
}

private class ElemProgressionIterator(private var upcoming: T, private val last: T, private val step: ElemStep, private var hasMore: Boolean) : Iterator<T> {
    override fun hasNext(): Boolean = hasMore
    override fun next(): T { val value = upcoming; if (value != last) upcoming = value + step else if (hasMore) hasMore = false else throw NoSuchElementException(); return value }
    override fun nextOrMissing(): Any? = if (hasMore) next() else Missing
}

/** The range from this value up to [to], which it leaves out. */
infix fun T.until(to: T): ElemRange = if (to == T.MIN_VALUE) ElemRange.EMPTY else ElemRange(this, to - 1)
/** Counts down from this value to [to], which it includes. */
infix fun T.downTo(to: T): ElemProgression = ElemProgression(this, to, -1)
infix fun ElemProgression.step(step: ElemStep): ElemProgression {
    require(step > 0) { "Step must be positive, was: $step." }
    return ElemProgression.fromClosedRange(first, last, if (this.step > 0) step else -step)
}
fun ElemProgression.reversed(): ElemProgression = ElemProgression(last, first, -step)
fun ElemProgression.first(): T = if (isEmpty()) throw NoSuchElementException("Progression $this is empty.") else first
fun ElemProgression.last(): T = if (isEmpty()) throw NoSuchElementException("Progression $this is empty.") else last
operator fun ElemRange.contains(element: T?): Boolean = element != null && first <= element && element <= last
fun ElemRange.random(random: Random = Random): T = randomOrNull(random) ?: throw NoSuchElementException("Cannot get random in empty range: $this")
fun ElemRange.randomOrNull(random: Random = Random): T? = if (isEmpty()) null else random.nextIn(this)
