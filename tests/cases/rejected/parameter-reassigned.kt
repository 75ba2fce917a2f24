fun next(n: Int): Int {
    n++
    return n
}
fun main() = println(next(1))
