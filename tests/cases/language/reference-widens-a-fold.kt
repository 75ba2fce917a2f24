import kotlin.coroutines.*
import kotlinx.coroutines.*

interface Route { fun via(stop: String): Route }
object Home : Route { override fun via(stop: String): Route = Leg(stop) }
data class Leg(val stops: String) : Route { override fun via(stop: String): Route = Leg("$stops, $stop") }

fun main() {
    println(listOf(CoroutineName("a"), Dispatchers.IO).fold(EmptyCoroutineContext, CoroutineContext::plus))
    println(listOf("Ely", "York").fold(Home, Route::via))
    println(listOf(1, 2).fold(0, Int::plus))
}
