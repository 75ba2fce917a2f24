fun counter(): Pair<() -> Int, () -> Unit> {
    var count = 0
    return Pair({ count }, { count++ })
}

interface Greeter { fun greet(): String }

inline fun later(crossinline block: () -> Unit): Greeter = object : Greeter {
    override fun greet(): String { block(); return "done" }
}

class Outer(val name: String) {
    var calls = 0
    inner class Inner(val suffix: String) {
        fun make(): () -> String = { calls++; name + suffix }
    }
}

fun main() {
    val (read, bump) = counter()
    bump(); bump()
    println(read())

    val fresh = ArrayList<() -> Int>()
    var shared = 0
    for (i in 0..<3) {
        var own = i * 10
        fresh.add { own++ + i + shared }
        shared += 100
    }
    println(fresh.map { it() } + fresh.map { it() })

    var depth = 0
    val step = 2
    fun descend(n: Int, by: Int = step): Int {
        depth++
        val again = { descend(n - by) }
        fun deeper() = if (n > 0) again() + 1 else 0
        return deeper()
    }
    println("${descend(7)} $depth ${listOf(2, 4).map { descend(it) }} $depth")

    var log = ""
    open class Base(val id: Int) {
        init { log += "base$id " }
        open fun show(times: Int = step) = "$id x$times"
    }
    class Derived(id: Int) : Base(id + step) {
        fun next(): Derived = Derived(id)
        override fun show(times: Int) = super.show(times) + " at $depth"
    }
    val make = { Derived(1).next() }
    println(make().show() + " " + log)

    var hits = 0
    val greeter = later { hits += 5 }
    println(greeter.greet() + greeter.greet() + hits)

    val late: String
    if (hits > 0) late = "set" else late = "unset"
    println({ late }())

    val outer = Outer("o")
    val made = outer.Inner("i").make()
    println(made() + made() + outer.calls)

    var a = 1
    println(a + a++ + run { a *= 10; a } + a)
    println(a.let { a = 0; it } + a)
    val numbers = intArrayOf(0, 0, 0)
    var index = 0
    numbers[index++] = index++
    numbers[index] += index--
    println(numbers.joinToString() + " $index")
}
