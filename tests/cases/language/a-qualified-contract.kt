@OptIn(kotlin.contracts.ExperimentalContracts::class)
fun isText(value: Any?): Boolean {
    kotlin.contracts.contract { returns(true) implies (value is String) }
    return value is String
}

fun main() {
    val value: Any = "text"
    if (isText(value)) println(value.length)
}
