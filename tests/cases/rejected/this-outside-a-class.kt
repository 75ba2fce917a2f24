fun main() {
    println(this)
}
