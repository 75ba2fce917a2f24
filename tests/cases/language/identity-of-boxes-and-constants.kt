fun main() {
    val small = 100
    val large = 10_000
    val a: Int? = small
    val b: Int? = small
    val c: Int? = large
    val d: Int? = large
    val e = c
    val x: Any = 1.0
    val y: Any = 1.0
    println("${a === b} ${c === d} ${c !== d} ${c == d} ${c === e} ${x === y}")
    val whole = "ab"
    println("${whole === "a" + "b"} ${whole === buildString { append("ab") }}")
}
