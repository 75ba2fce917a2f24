import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*
fun two(a: Int, b: String) = a
fun a1(c: Boolean): Int {
    return if (c) {
        "a"
    } else {
        1
    }
}
fun a2(c: Int) {
    val x: Int = when (c) {
        1 -> 1
        else -> "a"
    }
}
fun a3(c: Int): Int =
    try {
        1
    } catch (e: Exception) {
        null
    }
suspend fun a4(): Int =
    withContext(Dispatchers.IO) {
        delay(1)
        "a"
    }
fun a5() {
    two(
        1,
    )
}
fun a6() {
    two(
        1,
        2,
    )
}
fun a7() {
    two(
        1,
        "a",
        3,
    )
}
fun a8(l: List<Int>) {
    val x: List<String> = l
        .filter { it > 0 }
        .map { it + 1 }
}
fun a9(l: List<Int>) {
    val x: String = l
        .filter { it > 0 }
        .first()
}
fun b1(l: List<Int>?) {
    l
        .filter { it > 0 }
        .first()
}
fun b2(): Flow<Int> = flow {
    emit(1)
    emit("a")
}
fun b3(l: List<Int>) = l.filter {
    println(it)
    it
}
fun b4(s: String?) {
    val x: String =
        s
}
fun b5(s: String?): String = s
    ?: null
interface I { fun f(); fun g(): Int }
@Suppress("x")
class C1(
    val a: Int,
) : I {
    override
    fun g(): String = ""
}
val o = object :
    I {
    override fun f() {}
}
fun b6(c: Boolean) {
    two(
        if (c) 1
        else "a",
        "b",
    )
}
fun b7(): Job =
    runBlocking {
        launch { }
        println()
    }
fun b8(l: List<Int>) = l.map { a, b ->
    1
}
suspend fun b9(): Int {
    return coroutineScope {
        async { 1 }
    }
}
fun c1(): List<Int> = listOf(
    1,
    "a",
)
fun c2() = runBlocking {
    val d: Deferred<Int> = async {
        if (isActive) return@async "a"
        1
    }
}
fun c3(x: Int?) {
    val y = 1 +
        x
}
fun c4(): Int {
    val x = 1
    x
}
fun c5(c: Boolean) {
    var x = 1
    x = if (c) 1
        else 2.0
}
fun c6(f: Flow<Int>): Flow<String> =
    f.map {
        it * 2
    }
fun c7(f: Flow<Int>): List<Int> =
    f.map {
        it * 2
    }
fun c8(): Int =
    GlobalScope.async {
        1
    }
fun c9() {
    val f: (Int) -> Int = {
        println(it)
    }
    val g: () -> Int = {
    }
    val h: () -> Int = {
        val y = 1
    }
}
open class P(val a: Int)
class D1 :
    P(
        "a"
    )
fun d2(c: Boolean): String = run {
    if (c) {
        1
    } else {
        "a"
    }
}
fun d3(c: Boolean): String = run {
    if (c) {
        "a"
    }
}
suspend fun d4() {
    delay(
        "a"
    )
}
fun d5(s: CoroutineScope) {
    s.launch(
        1
    ) {
        println()
    }
}
fun e1(s: String?) {
    var x = ""
    x =
        s
}
class E2 {
    val a: Int =
        "a"
    var b: Int = 1
        get() =
            "a"
    fun f(a: Int =
        "a") {}
}
fun e3(c: Boolean) {
    if (c &&
        1
    ) println()
    throw
        "a"
}
fun e4(m: MutableMap<Int, Int>) {
    m[1] =
        "a"
}
fun main() {}
