class Loader {
    fun load(): Int
}
fun main() {}
