fun twice(a: Int) = a * 2
fun main() {
    println(twice(b = 1))
}
