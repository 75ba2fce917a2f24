import kotlinx.coroutines.*

fun main() {
    System.setProperty(DEBUG_PROPERTY_NAME, DEBUG_PROPERTY_VALUE_ON)
    runBlocking { launch(CoroutineName("child")) { println(Thread.currentThread().name) } }
    println(System.setProperty("kotlinx.coroutines.debug", "off"))
    runBlocking { println(Thread.currentThread().name) }
}
