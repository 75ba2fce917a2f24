// For each of: Int Long Double Float
package kotlin.collections

fun Iterable<T>.sum(): T { var sum = 0.toElem(); for (e in this) sum += e; return sum }
fun ElemArray.sum(): T { var sum = 0.toElem(); for (e in this) sum += e; return sum }
fun Array<out T>.sum(): T = asList().sum()
fun Sequence<T>.sum(): T = asIterable().sum()
fun ElemArray.average(): Double = asList().average()
