sealed class Shape { companion object { init { println("Shape's companion") } } }
object Dot : Shape() { init { println("Dot") } }

class Config { object Nested { init { println("Nested") } }; companion object { const val NAME = "config"; init { println("Config's companion") } } }

interface Keyed { companion object Key { init { println("Key") } } }
class User : Keyed

enum class Mode { ON, OFF; init { println("entry $name") }; companion object { init { println("Mode's companion") }; fun first() = ON } }

object Ping { val text: String = "ping " + Pong.text }
object Pong { val text: String = "pong " + Ping.text }

val early = describe()
val number = 7
val cached by lazy { println("lazy"); number }
fun describe(): String = "number is $number"

fun main() {
    println(Config.NAME)
    Config.Nested
    User()
    Dot
    println(Mode.first())
    println(Ping.text)
    println(early)
    println(cached + cached)
    println(Config() is Config)
}
