open class Chicken : Egg()
open class Egg : Chicken()
fun main() {}
