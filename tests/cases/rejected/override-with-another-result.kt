interface Named { fun name(): String }
class Robot : Named {
    override fun name() = 42
}
fun main() = println(Robot().name())
