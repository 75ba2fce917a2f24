fun main() {
    val job = 1
    val job = 2
    println(job)
}
