class Node(val value: Int, var next: Node? = null, val label: String? = null)

fun length(text: String?): Int {
    if (text.isNullOrEmpty()) return 0
    return text.length
}

fun total(first: Node?): Int {
    var node = first
    var sum = 0
    while (node != null) { sum += node.value; node = node.next }
    return sum
}

fun firstLabel(nodes: List<Node?>): String {
    for (node in nodes) {
        node?.label ?: continue
        return node.label.uppercase()
    }
    error("none")
}

fun <T> orDefault(value: T, default: T & Any): T & Any = value ?: default

fun main() {
    println(length(null) + length("abc"))
    println(total(Node(1, Node(2, Node(3)))))
    println(firstLabel(listOf(null, Node(1), Node(2, label = "b"))))
    val any: Any? = "text"
    require(any is String)
    println(any.length)
    var number: Number? = null
    number = 5
    println(number + 1)
    val isText = any.reversed() as Any? is CharSequence
    println(isText)
    val maybe: Int? = "12".toIntOrNull()
    val present = maybe != null
    if (present) println(maybe + 1)
    val assigned: Int
    run { assigned = 4 }
    println(assigned)
    val node: Node? = Node(1).takeIf { it.value > 1 }
    node?.next = Node(2).also { println("never") }
    println(node?.next?.value?.plus(1).toString() + null + (node?.value == null))
    var line: String?
    val lines = ArrayDeque(listOf("a", "b"))
    while (lines.removeFirstOrNull().also { line = it } != null) print(line!!.length)
    println(orDefault<String?>(null, "default").length)
    println(runCatching { node!!.value }.exceptionOrNull())
}
