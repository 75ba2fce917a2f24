import java.util.concurrent.*
import java.util.concurrent.atomic.*

fun report(action: () -> Any?) = println(runCatching(action).fold({ "gave $it" }, { "${it::class.simpleName}: ${it.message}" }))
fun kind(action: () -> Any?) = println(runCatching(action).exceptionOrNull()?.javaClass?.simpleName)
fun size(text: String) = text.length

fun main() {
    val number = ThreadLocal<Int>()
    val text = AtomicReference<String>()
    report { val n: Int = number.get(); n }
    report { val s: String = text.get(); s }
    report { size(text.get()) }
    report { text.get().reversed() }
    report { val kept = text.get(); kept ?: "none" }
    report { number.get() == 1 }
    report { "${LinkedBlockingQueue<Int>().poll()}" }
    kind { number.get() + 1 }
    kind { 1L + number.get() }
    kind { text.get().length }
    kind { if (ThreadLocal<Boolean>().get()) 1 else 2 }
    kind { val kept = text.get(); size(kept) }
}
