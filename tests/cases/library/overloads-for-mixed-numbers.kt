inline fun <reified T> typed(value: T) = "$value: ${T::class.simpleName}"

fun main() {
    val byte: Byte = 3
    val short: Short = 5
    val int = -7
    val long = 9L
    println(listOf(typed(1 until byte), typed(1 until short), typed(byte until 9), typed(byte until short), typed(short until long), typed(long until byte)))
    println(listOf(typed(9 downTo byte), typed(short downTo 1), typed(short downTo byte), typed(byte downTo long), typed(long downTo short)))
    println(listOf(typed(int..byte), typed(byte..short), typed(short..long), typed(long..short), typed(byte..byte), typed(byte..4)))
    println(listOf(typed(int..<byte), typed(short..<byte), typed(byte..<long), typed(long..<short), typed(short..<9)))
    println(listOf(typed(1 until 3), typed(1 until 3L), typed(1L until 3), typed(3 downTo 1), typed(1..3), typed(1L..<3)))
    for (i in 0 until byte) print(i)
    for (i in byte until short) print(i)
    for (i in int..byte step 5) print(i)
    for (i in short downTo byte) print(i)
    println()
    println(listOf(typed(int.mod(byte)), typed(long.mod(short)), typed(byte.mod(int)), typed(short.mod(long)), typed(short.mod(byte)), typed(int.mod(3)), typed(long.mod(2))))
    println(listOf(typed(int.floorDiv(byte)), typed(long.floorDiv(short)), typed(byte.floorDiv(int)), typed(short.floorDiv(long)), typed(short.floorDiv(byte))))
    println(listOf(typed(2.5.mod(2f)), typed((-2.5f).mod(2.0))))
    println(listOf(byte in 1L..4L, short in 1..4, int in byte..short, 2.0 in 1f..3f, 2f in 1.0..<3.0, 4f in 1.0..3.0))
    val open: OpenEndRange<Int> = 1..<9
    val wide: OpenEndRange<Long> = -7L..<0L
    println(listOf(long in open, byte in open, int in wide, short in wide))
    println(listOf(listOf(byte, byte).sum(), sequenceOf(short).sum(), byteArrayOf(1, 2).sum(), arrayOf(short).sum()))
    println(listOf(typed(Math.floorMod(long, 2)), typed(Math.floorDiv(long, 2))))
}
