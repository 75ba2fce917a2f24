fun main() {
    val sign = if (System.nanoTime() > 0) 1
    println(sign)
}
