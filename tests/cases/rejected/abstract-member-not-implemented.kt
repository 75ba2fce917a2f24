interface Source { suspend fun load(): Int }

class Remote : Source

fun main() = println(Remote())
