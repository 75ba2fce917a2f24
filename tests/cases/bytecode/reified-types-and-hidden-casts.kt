enum class Side { LEFT, RIGHT }

inline fun <reified T> test(value: Any?) = value is T
inline fun <reified T> tester(): (Any?) -> Boolean = { test<T>(it) }
inline fun <reified T : Any> describer() = object : Any() {
    override fun toString() = "of ${T::class.simpleName}"
}
inline fun <reified E : Enum<E>> names() = enumValues<E>().joinToString()
inline fun <reified T> cast(value: Any?) = value as T
inline fun twice(times: Int = 2, action: (Int) -> Unit = { print("default$it ") }) { repeat(times, action) }

@Suppress("UNCHECKED_CAST")
fun <T> trust(value: Any?): T = value as T

class Weight(val grams: Int) : Comparable<Weight> {
    override fun compareTo(other: Weight) = grams - other.grams
}

fun attempt(block: () -> Any?) = println(try { block() } catch (e: RuntimeException) { e::class.simpleName })

fun main() {
    println(listOf(test<String>("a"), test<String>(null), test<String?>(null), test<Number>(1L), test<Int>(1L)))
    println(listOf(tester<Int>(), tester<String?>()).map { it(null) to it(1) })
    println("${describer<Side>()} ${describer<String>()} ${names<Side>()}")
    twice()
    twice(1) { println("given$it") }
    val polluted = trust<List<String>>(listOf(1))
    attempt { polluted.size }
    attempt { polluted[0].length }
    attempt { for (text in polluted) print(text.length) }
    attempt { polluted.map { it.length } }
    attempt { trust<Comparable<Any>>(Weight(1)).compareTo("heavy") }
    attempt { trust<(Any) -> Int>({ text: String -> text.length })(1) }
    attempt { cast<String>(1) }
    attempt { cast<String?>(null) }
    val nothing: Any? = null
    println(runCatching { nothing as String }.exceptionOrNull()?.message)
    println(runCatching { nothing as List<Int?> }.exceptionOrNull()?.message)
}
