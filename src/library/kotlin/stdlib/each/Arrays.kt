// For each of: Array primitive-arrays
package Home

import java.util.Arrays

fun <T> Self.isEmpty(): Boolean = size == 0
/** A list that reads this array, and so shows its changes. */
fun <T> Self.asList(): List<T> = Arrays.ArrayList<T>(this)
fun <T> Self?.contentToString(): String = Arrays.toString(this)
fun <T> Self?.contentHashCode(): Int = Arrays.hashCode(this)
infix fun <T> Self?.contentEquals(other: Self?): Boolean = Arrays.equals(this, other)
inline fun <T> Self.onEach(action: (T) -> Unit): Self { for (e in this) action(e); return this }
fun <T> Self.reverse() { Arrays.ArrayList<T>(this).reverse() }
fun <T> Self.shuffle(random: kotlin.random.Random = kotlin.random.Random) { Arrays.ArrayList<T>(this).shuffle(random) }
fun <T : Comparable<T>> Self.sort(fromIndex: Int = 0, toIndex: Int = size) { sortRange(this, fromIndex, toIndex, null) }
fun <T : Comparable<T>> Self.sortDescending() { sortRange(this, 0, size, reverseOrder<T>()) }
fun <T : Comparable<T>> Self.binarySearch(element: T, fromIndex: Int = 0, toIndex: Int = size): Int = asList().binarySearch(fromIndex, toIndex) { it.compareTo(element) }
