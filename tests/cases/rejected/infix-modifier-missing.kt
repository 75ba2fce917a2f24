fun Int.add(other: Int) = this + other
fun main() {
    println(1 add 2)
}
