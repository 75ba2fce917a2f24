//? When does `async` make things faster?
fun main() = runBlocking {
    val user = async { load("user", 200) }
    val feed = async { load("feed", 300) }
    //? queued: Both are started before either is awaited. That is what makes them overlap.
    println(user.await() + " and " + feed.await())
    //? prints: This took as long as the slower one, not as long as both.
}

suspend fun load(what: String, millis: Long): String {
    delay(millis)
    return what
}
