tailrec fun gcd(a: Long, b: Long): Long = if (b == 0L) a else gcd(b, a % b)
tailrec fun count(n: Int, total: Int = 0, step: Int = 1): Int = when {
    n == 0 -> total
    else -> count(n - 1, total + step)
}
tailrec fun countdown(n: Int) {
    if (n == 0) { println("lift-off"); return }
    countdown(n - 1)
}

fun bounds(n: Int) = listOf(
    if (n < 32767) 1 else 0, if (n <= 32767) 1 else 0, if (n > -32768) 1 else 0, if (n >= -32768) 1 else 0,
    if (!(n <= Int.MAX_VALUE)) 1 else 0, if (5 < n || n == 0 && !(n > 0)) 1 else 0,
).joinToString("")

fun main() {
    println(gcd(1071, 462))
    println(count(200_000, step = 5))
    countdown(200_000)
    for (i in Int.MAX_VALUE - 1..Int.MAX_VALUE) print("$i ")
    for (i in 0 until Int.MIN_VALUE) print("never")
    var limit = 2
    for (i in 0..limit) { limit = 10; print("$i ") }
    for (i in 10 downTo 1 step 4) print("$i ")
    for (c in 'x'..'z') print(c)
    println()
    var n = 0
    do {
        val next = ++n
        if (next == 2) continue
        print("$next ")
    } while (next < 4)
    println(listOf(-32769, -32768, 0, 32767, 32768).map(::bounds))
    val nan = Double.NaN
    println(listOf(nan < 1.0, nan >= 1.0, !(nan > 1.0), nan == nan, 0.0 == -0.0, listOf(0.0) == listOf(-0.0)))
    println("${n - Int.MIN_VALUE} ${'a' + 1} ${'c' - 'a'} ${1.0} ${2f} ${n.toByte()} ${null} $Unit ${-7 / 2} ${-7 % 2}")
}
