fun main() {
    val big: Int = 3_000_000_000
}
