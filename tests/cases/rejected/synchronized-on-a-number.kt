var counter = 0

fun main() {
    synchronized(counter) { counter++ }
}
