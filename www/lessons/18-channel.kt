//? When does `send` suspend?
fun main() = runBlocking {
    val channel = Channel<Int>(capacity = 1)
    val producer = launch {
        for (n in 1..3) {
            channel.send(n)
            //? suspends: The buffer is full, so the producer waits for the consumer. With capacity 0 it would wait at every element.
            println("sent $n")
        }
        channel.close()
    }
    delay(100)
    for (n in channel) {
        println("received $n")
        //? prints: Taking an element made room, and that woke the producer.
    }
}
