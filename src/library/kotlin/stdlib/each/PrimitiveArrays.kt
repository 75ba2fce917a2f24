// For each of: primitive-arrays
package Home

fun Self.copyOf(newSize: Int = size): Self = copyInto(Self(newSize), 0, 0, minOf(size, newSize))
fun Self.copyOfRange(fromIndex: Int, toIndex: Int): Self = copyInto(Self(copiedLength(fromIndex, toIndex, size)), 0, fromIndex, toIndex)
fun Self.copyInto(destination: Self, destinationOffset: Int = 0, startIndex: Int = 0, endIndex: Int = size): Self { System.arraycopy(this, startIndex, destination, destinationOffset, endIndex - startIndex); return destination }
fun Self.clone(): Self = copyOf()
fun Self.fill(element: T, fromIndex: Int = 0, toIndex: Int = size) { fillRange(this, element, fromIndex, toIndex) }
fun Self.sliceArray(indices: IntRange): Self = if (indices.isEmpty()) Self(0) else copyOfRange(indices.first, indices.last + 1)
fun Self.sortedArray(): Self = copyOf().apply { sort() }
fun Self.sortedArrayDescending(): Self = copyOf().apply { sortDescending() }
fun Self.reversedArray(): Self = copyOf().apply { reverse() }
operator fun Self.plus(element: T): Self = copyOf(size + 1).also { it[size] = element }
operator fun Self.plus(elements: Self): Self = elements.copyInto(copyOf(size + elements.size), size)
operator fun Self.plus(elements: Collection<T>): Self = this + elements.toSelf()
fun Self.toTypedArray(): Array<T> = Array<T>(size) { get(it) }
fun Array<out T>.toSelf(): Self = Self(size) { get(it) }
fun Collection<T>.toSelf(): Self { val all = iterator(); return Self(size) { all.next() } }
