const val SIZE = 60_000

enum class Team { RED, GREEN, BLUE }

data class Player(val name: String, val team: Team, val score: Int, val tags: Set<String>)

fun main() {
    val players = (1..SIZE).map {
        Player("p${it * 7919L % 100_003}", Team.entries[it % 3], it * 31 % 1000, setOf("t${it % 7}", "t${it % 11}"))
    }
    val ranked = players.sortedWith(compareByDescending<Player> { it.score }.thenBy { it.team }.thenBy { it.name })
    val byName = players.associateBy { it.name }
    val (strong, weak) = ranked.partition { it.score >= 500 }
    val common = strong.flatMap { it.tags }.toSet() intersect weak.flatMapTo(HashSet()) { it.tags }
    println("${ranked.first()} ${byName.size} ${common.size} ${players.map { it.copy(name = "") }.distinct().size}")
}
