// For each of: Iterable Array primitive-arrays CharSequence
package Home

/** A list of what [transform] gives for each element. */
inline fun <T, R> Self.map(transform: (T) -> R): List<R> { val list = ArrayList<R>(); for (e in this) list.add(transform(e)); return list }
inline fun <T, R> Self.mapIndexed(transform: (index: Int, T) -> R): List<R> { var i = 0; return map { transform(i++, it) } }
inline fun <T, R : Any> Self.mapNotNull(transform: (T) -> R?): List<R> { val list = ArrayList<R>(); for (e in this) { val r = transform(e); if (r != null) list.add(r) }; return list }
inline fun <T, R> Self.flatMap(transform: (T) -> Iterable<R>): List<R> = flatMapTo(ArrayList<R>(), transform)
inline fun <T, R> Self.flatMapIndexed(transform: (index: Int, T) -> Iterable<R>): List<R> { var i = 0; return flatMap { transform(i++, it) } }
inline fun <T, R> Self.runningFold(initial: R, operation: (acc: R, T) -> R): List<R> { val list = arrayListOf<R>(initial); var acc = initial; for (e in this) { acc = operation(acc, e); list.add(acc) }; return list }
inline fun <T, R> Self.scan(initial: R, operation: (acc: R, T) -> R): List<R> = runningFold(initial, operation)
fun <T> Self.withIndex(): Iterable<IndexedValue<T>> = Iterable<IndexedValue<T>> { iterator().withIndex() }
