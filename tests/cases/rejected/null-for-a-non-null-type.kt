fun main() {
    var name = "a"
    name = null
}
