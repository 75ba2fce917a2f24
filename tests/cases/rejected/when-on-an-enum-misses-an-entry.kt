enum class State { NEW, ACTIVE, DONE }
fun main() {
    when (State.entries.first()) {
        State.NEW -> println("new")
        State.ACTIVE -> println("active")
    }
}
