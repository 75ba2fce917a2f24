inline fun again(n: Int, block: () -> Unit) {
    if (n > 0) again(n - 1, block)
}
fun main() = again(2) { }
