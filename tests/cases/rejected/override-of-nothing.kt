class Dog {
    override fun sound() = "woof"
}
fun main() = println(Dog().sound())
