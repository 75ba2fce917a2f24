class Counter {
    var count = 0
        private set
}
fun main() {
    Counter().count = 1
}
