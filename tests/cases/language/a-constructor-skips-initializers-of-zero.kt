abstract class Base {
    init { fill() }
    abstract fun fill()
}

class Derived : Base() {
    var int = 0
    var long = 0L
    var short: Short = 0
    var byte: Byte = 0
    var char = '\u0000'
    var float = 0f
    var double = 0.0
    var negative = -0.0
    var flag = false
    var text: String? = null
    var boxed: Int? = 0
    var one = 1

    override fun fill() {
        int = 7; long = 7; short = 7; byte = 7; char = '7'; float = 7f; double = 7.0; negative = 7.0
        flag = true; text = "7"; boxed = 7; one = 7
    }
}

fun main() = with(Derived()) {
    println(listOf(int, long, short, byte, char.code, float, double, negative, flag, text, boxed, one))
}
