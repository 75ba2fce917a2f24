// How far each stage pulls, however it is asked; and searches that skip ahead after an anchor.
fun counted(last: Int, log: StringBuilder) = generateSequence(1) { if (it < last) it + 1 else null }.onEach { log.append("<$it") }

fun drain(make: (Sequence<Int>) -> Sequence<Any?>) {
    val log = StringBuilder()
    val iterator = make(counted(7, log)).iterator()
    log.append(iterator.hasNext()).append(iterator.hasNext()).append(iterator.next())
    for (e in iterator) log.append(" $e")
    log.append(iterator.hasNext()).append(runCatching { iterator.next() }.exceptionOrNull() is NoSuchElementException)
    println(log)
}

fun main() {
    drain { all -> all.filter { it % 3 == 0 } }
    drain { all -> all.map { if (it == 2) null else it }.filter { it != 4 } }
    drain { it.zipWithNext() }
    for (step in listOf(1, 2, 3, 5)) for (partial in listOf(false, true)) println(counted(7, StringBuilder()).windowed(3, step, partial).toList())
    drain { it.chunked(3) }
    drain { all -> sequence { yield(0); yieldAll(all); yieldAll(emptyList()); yield(null) } }
    for (pattern in listOf("\\bo\\w*", "(?m)^\\d+", "\\B[aeo]", "(^|x)o", "\\b(t+)o")) println(Regex(pattern).findAll("to one\n12 oxo 3\n4 tto").map { it.range.first }.toList())
    for (limit in 0..3) println("a1b22c".split(Regex("\\d+"), limit))
}
