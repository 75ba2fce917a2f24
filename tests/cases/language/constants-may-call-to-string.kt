const val S = 1.toString()
const val L = "ab".length
const val T = 1.toLong()
const val B = true.toString() + 1.5.toString() + 'c'.toString()
fun main() = println("$S $L $T $B")
