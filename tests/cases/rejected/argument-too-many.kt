fun twice(a: Int) = a * 2
fun main() {
    println(twice(1, 2))
}
