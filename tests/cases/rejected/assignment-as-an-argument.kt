fun main() {
    var n = 0
    println(n += 1)
}
