class Counter {
    lateinit var count: Int
}
fun main() {}
