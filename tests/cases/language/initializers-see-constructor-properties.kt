open class Counter(var count: Int, step: Int, open val name: String) {
    val bump = { count += step; count }
    val doubled by lazy { count * 2 }
    val seen: String? = name
    init { count++ }
}

class Named(override val name: String) : Counter(name.length, 10, "base")

fun main() {
    val counter = Named("abc")
    counter.count += 100
    println("${counter.bump()} ${counter.doubled} ${counter.seen} ${counter.name}")
}
