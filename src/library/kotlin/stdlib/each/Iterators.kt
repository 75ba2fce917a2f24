// For each of: Int Long Char Double
package kotlin.collections

abstract class ElemIterator : Iterator<T> {
    abstract fun nextElem(): T
    final override fun next(): T = nextElem()
}

fun Iterator<T>.nextElem(): T = next()
