import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

const val SIZE = 40_000

data class Screen(val clicks: Int = 0, val query: String = "", val loading: Boolean = false)

fun main() = runBlocking {
    val state = MutableStateFlow(Screen())
    val renders = IntArray(3)
    val views = listOf(
        state.map { it.clicks }.distinctUntilChanged().onEach { renders[0]++ }.launchIn(this),
        state.map { it.query }.distinctUntilChanged().onEach { renders[1]++ }.launchIn(this),
        state.filter { it.loading }.onEach { renders[2]++ }.launchIn(this),
    )
    repeat(SIZE) { step ->
        state.update { it.copy(clicks = it.clicks + 1, query = "q${step / 10}", loading = step % 4 == 0) }
        yield()
    }
    views.forEach { it.cancel() }
    println("${state.value} ${renders.toList()}")
}
