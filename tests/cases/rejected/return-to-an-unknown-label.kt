fun main() {
    listOf(1).forEach {
        return@map
    }
}
