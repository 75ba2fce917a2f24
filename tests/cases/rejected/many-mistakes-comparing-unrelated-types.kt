import kotlin.test.*
import kotlinx.coroutines.test.*

sealed interface State
data object Loading : State
data class Ready(val value: Int) : State

fun main() = runTest {
    val expected = 1000
    val state: State = Loading
    val maybe: Int? = null
    assertEquals(1000, currentTime)
    assertEquals(Loading, state)
    assertEquals(maybe, expected)
    assertEquals<Any>(expected, "a")
    assertEquals(listOf(Loading), listOf(state))
    assertEquals(expected, currentTime)
    assertEquals(1, "a")
    assertNotEquals(Loading, Ready(1))
    assertEquals(listOf(1), setOf(1))
    assertEquals(1.0, 1)
    println(state in listOf(Loading))
    println(currentTime in listOf(1, 2))
    println("a" in 1..2)
    println(listOf(1).contains("a"))
    println(listOf("a").indexOf(1))
    println(mapOf(1 to "a")["a"])
    println(mapOf(1L to "a")[expected])
    println(mapOf(1 to "a").containsKey(maybe))
    println(mutableSetOf(1L).remove(expected))
    println(Ready(1) in listOf(Loading))
    println(currentTime in arrayOf(expected))
}
