// For each of: Collection Array primitive-arrays CharSequence
package Home

import kotlin.random.Random

val <T> Self.indices: IntRange get() = IntRange(0, Size - 1)
fun <T> Self.count(): Int = Size
fun <T> Self.isNotEmpty(): Boolean = !isEmpty()
fun <T> Self.random(random: Random = Random): T = if (Size == 0) throw NoSuchElementException("Noun is empty.") else elementAt(random.nextInt(Size))
fun <T> Self.randomOrNull(random: Random = Random): T? = if (Size == 0) null else elementAt(random.nextInt(Size))
