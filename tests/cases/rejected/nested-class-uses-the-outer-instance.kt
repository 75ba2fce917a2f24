class Outer(val name: String) {
    class Nested {
        fun show() = name
    }
}
fun main() {}
