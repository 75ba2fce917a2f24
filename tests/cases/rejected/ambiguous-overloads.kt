fun show(value: String?) = 1
fun show(value: List<Int>?) = 2
fun main() {
    println(show(null))
}
