fun show(numbers: List<Int>) {}
fun show(words: List<String>) {}

class User(val name: String) {
    fun getName() = name
}

fun main() {}
