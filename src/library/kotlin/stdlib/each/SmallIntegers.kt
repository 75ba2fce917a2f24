// For each of: Byte Short
package kotlin

fun T.floorDiv(other: Byte): Int = toInt().floorDiv(other.toInt())
fun T.floorDiv(other: Short): Int = toInt().floorDiv(other.toInt())
fun T.floorDiv(other: Int): Int = toInt().floorDiv(other)
fun Int.floorDiv(other: T): Int = floorDiv(other.toInt())
fun T.floorDiv(other: Long): Long = toLong().floorDiv(other)
fun Long.floorDiv(other: T): Long = floorDiv(other.toLong())
fun T.mod(other: Byte): Byte = toInt().mod(other.toInt()).toByte()
fun T.mod(other: Short): Short = toInt().mod(other.toInt()).toShort()
fun T.mod(other: Int): Int = toInt().mod(other)
fun Int.mod(other: T): T = mod(other.toInt()).toElem()
fun T.mod(other: Long): Long = toLong().mod(other)
fun Long.mod(other: T): T = mod(other.toLong()).toElem()
