open class Animal
class Dog : Animal
fun main() = println(Dog())
