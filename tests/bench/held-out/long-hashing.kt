const val SIZE = 3_000_000

fun mix(seed: Long): Long {
    var bits = seed
    bits = bits xor (bits shl 13)
    bits = bits xor (bits ushr 7)
    return bits xor (bits shl 17)
}

tailrec fun gcd(a: Long, b: Long): Long = if (b == 0L) a else gcd(b, a % b)

fun main() {
    val buckets = LongArray(1024)
    var state = 88172645463325252L
    var coprime = 0
    repeat(SIZE) {
        state = mix(state)
        buckets[(state and 1023).toInt()] += state ushr 40
        if (gcd(state ushr 44, 1_000_000L + it) == 1L) coprime++
    }
    println("$coprime ${buckets.fold(0L) { hash, bucket -> (hash * 31 + bucket) % 1_000_000_007 }}")
}
