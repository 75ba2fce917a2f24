import kotlinx.coroutines.channels.*

fun main() {
    System.setProperty(Channel.DEFAULT_BUFFER_PROPERTY_NAME, "2")
    val channel = Channel<Int>(Channel.BUFFERED)
    println(List(3) { channel.trySend(it).isSuccess })
    System.setProperty(Channel.DEFAULT_BUFFER_PROPERTY_NAME, "5")
    println(Channel<Int>(Channel.BUFFERED))
}
