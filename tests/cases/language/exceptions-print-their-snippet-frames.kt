class Account(private var balance: Int) {
    var limit = 0
        set(value) { require(value >= 0) { "negative" }; field = value }
    init { check(balance >= 0) { "overdrawn" } }
    companion object { fun open(balance: Int) = Account(balance) }
}

fun frames(block: () -> Unit) {
    try {
        block()
    } catch (e: Exception) {
        println(e.stackTrace.take(2).map { "${it.className.substringAfterLast('_')}.${it.methodName}:${it.lineNumber}" })
    }
}

fun divide(a: Int, b: Int) =
    a /
        b

fun main() {
    frames { Account.open(-1) }
    frames { Account(1).limit = -1 }
    frames { divide(1, 0) }
    frames {
        val text: String? = null
        text!!
            .length
    }
    fun local(): Nothing = throw IllegalStateException()
    frames { local() }
}
