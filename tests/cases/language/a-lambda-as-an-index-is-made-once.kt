class Table {
    var total = 0
    private var lastKey: Any? = null

    operator fun get(key: (Int) -> Any?): Int { lastKey = key; return total }
    operator fun set(key: (Int) -> Any?, value: Int) { if (key !== lastKey) println("another key"); key(value); total = value }
}

class Echo { fun show(value: Int) = println("show $value") }

fun echo() = Echo().also { println("made") }

fun main() {
    val t = Table()
    val step = 2
    t[{ it: Int -> println(it + step) }]++
    t[{ println(it * step) }] += 10
    println(--t[echo()::show])
    // Copied at each level, this would be a billion lambdas.
    t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> t[{ it: Int -> println(it) }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++ }]++
    println(t.total)
}
