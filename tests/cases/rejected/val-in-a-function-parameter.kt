fun show(val text: String) = println(text)
fun main() = show("a")
