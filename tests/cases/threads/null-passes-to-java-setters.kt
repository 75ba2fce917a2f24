fun main() {
    val thread = Thread()
    for (name in listOf("named", null)) println(runCatching { thread.name = name })
    println(thread.name)
    println(runCatching { Thread(listOf<String?>(null).first()) })
}
