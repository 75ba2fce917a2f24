fun main() {
    println("1" == 1)
}
