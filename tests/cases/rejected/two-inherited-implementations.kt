interface Left { fun go() = 1 }
interface Right { fun go() = 2 }
class Both : Left, Right
fun main() = println(Both().go())
