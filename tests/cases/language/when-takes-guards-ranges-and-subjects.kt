sealed class Event {
    class Tap(val count: Int) : Event()
    class Key(val char: Char?) : Event()
    object Idle : Event() { override fun toString() = "Idle" }
}

fun describe(event: Event?) = when (event) {
    is Event.Tap if event.count > 1 -> "multi ${event.count}"
    is Event.Tap -> "tap"
    is Event.Key -> when (val char = event.char) {
        null -> "none"
        in 'a'..'z', in 'A'..'Z' -> "letter ${char.uppercaseChar()}"
        !in '0'..'9' -> "sign"
        else -> "digit ${char - '0'}"
    }
    Event.Idle, null -> "$event"
}

fun size(value: Any?): Int = when {
    value !is Collection<*> && value !is String -> -1
    value is String && value.isNotEmpty() -> value.length
    else -> (value as? Collection<*>)?.size ?: 0
}

fun next(): Int { println("evaluated"); return 3 }

fun main() {
    listOf(Event.Tap(2), Event.Tap(1), Event.Key('q'), Event.Key('7'), Event.Key('!'), Event.Key(null), Event.Idle, null)
        .forEach { println(describe(it)) }
    println(listOf(1, "abc", "", setOf(1, 2), null).map(::size))
    when (next()) { 1, 2 -> println("low"); 3 -> println("three") }
    for (i in 0..3) {
        when (i) { 0 -> continue; 2 -> break }
        println(i)
    }
    val flag: Boolean? = null
    println(when (flag) { true -> 1; false -> 0; null -> -1 })
    val action = when (5L) { in 1..4 -> { { "small" } } else -> { { "large" } } }
    println(action())
    val label = run { if (flag == true) return@run "yes"; "no" }
    println(label)
}
