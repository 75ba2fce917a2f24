import kotlinx.coroutines.flow.*

suspend fun main() {
    val lists = flowOf(1, 2).scan(emptyList()) { all, next -> all + next }
    lists.collect()
}
