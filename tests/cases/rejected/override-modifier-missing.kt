open class Animal { open fun sound() = "..." }
class Dog : Animal() {
    fun sound() = "woof"
}
fun main() = println(Dog().sound())
