fun <T> smuggle(value: Any?): T = value as T

class Box<T>(var value: T)

fun attempt(block: () -> Any?) = println(runCatching(block).getOrElse { "$it" })

fun twice(number: Int) = number * 2

fun main() {
    attempt { smuggle<Int>(null) + 1 }
    attempt { val number: Long = smuggle(null); number }
    attempt { twice(smuggle(null)) }
    attempt { if (smuggle<Boolean>(null)) 1 else 2 }
    attempt { smuggle<Char>(null).code }
    attempt { smuggle<Double>(null) * 2 }
    attempt { smuggle<Int?>(null) }
    attempt { "${smuggle<Int>(null)}" }
    attempt { smuggle<Int>("text") + 1 }
    attempt { smuggle<Int>(2L) + 1 }
    attempt { smuggle<Double>(2) + 1 }
    attempt { smuggle<Boolean>("text").not() }
    val numbers = listOf(1, null) as List<Int>
    attempt { numbers[1] + 1 }
    attempt { var sum = 0; for (number in numbers) sum += number; sum }
    attempt { numbers.sum() }
    attempt { (Box<Int?>(null) as Box<Int>).value + 1 }
    attempt { smuggle<String>(null).length }
    attempt { java.util.LinkedList<Int>().poll() + 1 }
    attempt { val head: Int = java.util.ArrayDeque<Int>().peek(); head }
    attempt { ThreadLocal<Int>().get() + 1 }
    attempt { ThreadLocal<String>().get().length }
    attempt { java.util.concurrent.atomic.AtomicReference<String>().get().length }
    attempt { (listOf(1L) as List<Int>)[0] + 1 }
}
