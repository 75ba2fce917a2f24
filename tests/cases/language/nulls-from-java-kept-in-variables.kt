import java.util.concurrent.atomic.*
import kotlinx.coroutines.*

fun report(action: () -> Any?) = println(runCatching(action).fold({ "gave $it" }, { "${it::class.simpleName}: ${it.message}" }))
fun twice(n: Int) = 2 * n
class Greeter { fun greet(name: String = "you") = name }

fun main() {
    val number = ThreadLocal<Int>()
    report { val kept = number.get(); kept + 1 }
    report { val kept = number.get(); 1L + kept }
    report { val kept = number.get(); kept > 1 }
    report { val kept = number.get(); kept.toLong() }
    report { val kept = number.get(); twice(kept) }
    report { val kept = number.get(); val n: Int = kept; n }
    report { val kept = number.get(); var sum = 0; sum += kept; sum }
    report { val kept = ThreadLocal<Long>().get(); kept * 2 }
    report { val kept = ThreadLocal<Char>().get(); kept + 1 }
    report { val kept = ThreadLocal<Boolean>().get(); !kept }
    report { val kept = ThreadLocal<Boolean>().get(); if (kept) 1 else 2 }
    report { number.get() + 1 }
    report { 1L + number.get() }
    report { if (ThreadLocal<Boolean>().get()) 1 else 2 }
    report { val job = AtomicReference<Job>().get(); job.cancel() }
    report { val job = AtomicReference<Job>().get(); job.start() }
    report { AtomicReference<Job>().get().cancel() }
    report { AtomicReference<Greeter>().get().greet() }
    report { AtomicReference<Greeter>().get().greet("me") }
}
