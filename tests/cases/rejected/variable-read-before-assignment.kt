fun main() {
    val name: String
    if (System.nanoTime() > 0) name = "a"
    println(name)
}
