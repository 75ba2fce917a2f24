import kotlinx.coroutines.*

inline fun <T> guarded(name: String, block: () -> T): T {
    try {
        return block()
    } finally {
        println("leave $name")
    }
}

fun nonLocal(n: Int): String {
    guarded("outer") { guarded("inner") { if (n > 0) return "early" } }
    return "late"
}

fun overridden(): Int {
    try {
        throw IllegalStateException("lost")
    } finally {
        return 2
    }
}

fun keepsItsValue(): Int {
    var x = 1
    try {
        return x
    } finally {
        x = 5
    }
}

fun finallyThrowsPastItsOwnCatch() {
    try {
        try {
            return
        } catch (e: RuntimeException) {
            println("wrong")
        } finally {
            throw RuntimeException("from finally")
        }
    } catch (e: RuntimeException) {
        println("caught ${e.message}")
    }
}

suspend fun pause(n: Int): Int {
    yield()
    if (n < 0) throw IllegalArgumentException("negative")
    return n
}

suspend fun acrossSuspension(): Int {
    var seen = 0
    val before = "kept"
    for (i in 1..4) {
        try {
            if (pause(i) == 1) continue
            if (i == 4) break
            seen = pause(if (i == 3) -1 else i * 10)
        } catch (e: IllegalArgumentException) {
            println("$before $seen ${pause(i)} ${e.message}")
        } finally {
            println("turn ${pause(i)}")
        }
    }
    guarded("suspended") { return seen + pause(1) }
}

fun main() = runBlocking {
    println(nonLocal(1))
    println(nonLocal(0))
    println(overridden())
    println(keepsItsValue())
    finallyThrowsPastItsOwnCatch()
    outer@ for (i in 1..3) {
        for (j in 1..3) {
            guarded("$i$j") {
                if (j == 2) continue@outer
                if (i == 2) break@outer
            }
        }
    }
    var x = 1
    x = try { x + 1 } finally { println("still $x") }
    println(x + try { pause(-1) } catch (e: Exception) { x++ } + x)
    println(acrossSuspension())
}
