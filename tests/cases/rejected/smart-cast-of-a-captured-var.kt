fun main() {
    var name: String? = "a"
    val clear = { name = null }
    if (name != null) {
        clear()
        println(name.length)
    }
}
