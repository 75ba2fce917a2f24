const val KB = 1 shl 10
const val LABEL = "size " + KB * 2

fun main() {
    val b: Byte = 127
    val s: Short = -5
    var c = 'a'
    var l = 1L shl 62
    var f = 0.1f
    var small = b
    small++
    c += 2
    l *= 4
    f += 1
    println("${b + b} $small ${s * b} ${-b} $c $l $f ${b > s} ${b.compareTo(3.5)} ${1 / 2.0f} ${7L % 4} ${-7.5 % 2} ${(-7).mod(3)}")
    println("${1 shl 33} ${-1 ushr 28} ${-1L ushr 60} ${5.inv()} ${5 xor 3} ${true xor true} ${true and false} ${true > false}")
    println("${3e10.toInt()} ${Double.NaN.toLong()} ${300.toByte()} ${65.toChar()} ${'9'.code} ${1e-5} ${Long.MIN_VALUE / -1} ${-2147483648}")
    val boxed: Any = 1L
    val big: Long? = 1L shl 60
    println("${boxed == 1} ${boxed == 1L} ${big == 1L shl 60} ${big?.equals(1L shl 60)} ${(0.0 as Any) == (-0.0 as Any)}")
    val maybe: Double? = -0.0
    println("${maybe == 0.0} ${1.5 in 1.0..2.0} ${5L in 1..10} ${'b' !in 'a'..<'b'} ${"b" in "a".."c"} $LABEL")
    for (i in (1L shl 40)..(1L shl 40) + 1) print("$i ")
    for (i in (1..5).reversed() step 2) print("$i ")
    for ((index, char) in "ab".withIndex()) print("$index$char ")
    for (i in listOf(1, 2).indices.reversed()) print(i)
    println()
    println(when (1L shl 60) { 1L shl 60 -> "same"; else -> "other" })
    println(listOf(1.hashCode(), 1L.hashCode(), 1.0.hashCode(), 'a'.hashCode(), true.hashCode(), "ab".hashCode(), (1 to 2).hashCode()))
    println("${10u - 11u} ${255.toUByte()} ${ULong.MAX_VALUE}")
    val number: Number = if (b > 0) 1 else 2.0
    println(number.toDouble() + number.toInt())
    var nullable: Int? = 1
    nullable = nullable!! + 1
    nullable += 1
    println(nullable)
}
