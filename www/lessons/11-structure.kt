//? Why does a parent outlive its own code?
fun main() = runBlocking {
    val parent = launch {
        val child = launch {
            delay(200)
            println("child is done")
            //? prints: Only when its last child ends does the parent complete, and `join` return.
        }
        println("parent's code is done")
        //? prints: The parent's block ends here, but its job stays active for as long as it has children.
    }
    parent.join()
    println("parent is done")
}
