open class Animal { fun sound() = "..." }
class Dog : Animal() {
    override fun sound() = "woof"
}
fun main() = println(Dog().sound())
