// For each of: Byte Short
package kotlin.collections

fun Iterable<T>.sum(): Int = sumOf { it.toInt() }
fun ElemArray.sum(): Int = asList().sum()
fun Array<out T>.sum(): Int = asList().sum()
fun Sequence<T>.sum(): Int = asIterable().sum()
fun ElemArray.average(): Double = asList().average()
