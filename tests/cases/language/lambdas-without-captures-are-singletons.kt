import kotlinx.coroutines.*

fun plain() = { 1 }
fun capturing(n: Int) = { n }
fun suspending(): suspend () -> Int = { 1 }
fun runnable() = Runnable { }
fun interface Check { fun test(): Boolean }
fun check() = Check { true }
fun anonymous() = fun() = 1

fun main() {
    println(plain() === plain())
    println(capturing(1) === capturing(1))
    println(suspending() === suspending())
    println(runnable() === runnable())
    println(check() === check())
    println(anonymous() === anonymous())
    println({ 1 } == { 1 })
    val listeners = mutableSetOf<() -> Unit>()
    repeat(3) { listeners += { println("hi") } }
    println(listeners.size)
}
