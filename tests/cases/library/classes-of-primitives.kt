inline fun <reified T : Any> classOf() = T::class.java

fun main() {
    println(listOf(Int::class.java, Long::class.java, Boolean::class.java, Char::class.java, Double::class.java))
    println(listOf(Byte::class.java.name, Short::class.java.simpleName, Float::class.java.canonicalName))
    println(Int::class)
    println(Int::class.simpleName + " " + Int::class.qualifiedName)
    println("${Int::class.javaObjectType} ${Int::class.javaPrimitiveType} ${String::class.javaPrimitiveType}")
    val number = 5
    val boxed: Any = number
    val nullable: Int? = number
    println("${number.javaClass} ${boxed.javaClass} ${number::class.java} ${boxed::class.java} ${nullable?.javaClass}")
    println("${number::class} ${boxed::class}")
    println("${2.5.javaClass.name} ${1L.javaClass.simpleName} ${'c'.javaClass.kotlin} ${(1 + 2)::class.simpleName}")
    println(classOf<Int>())
    println(boxed::class == Int::class)
    println(boxed.javaClass == Int::class.java)
    println(boxed.javaClass == Int::class.javaObjectType)
    println(boxed::class.hashCode() == Int::class.hashCode())
    println(mapOf(Int::class to "int", String::class to "string")[boxed::class])
    println(when (boxed::class) { String::class -> "string"; Int::class -> "int"; else -> "other" })
    println("${Int::class.isInstance(boxed)} ${Int::class.java.isInstance(boxed)}")
    println("${Int::class.java.isPrimitive} ${boxed.javaClass.isPrimitive} ${Int::class.java.superclass}")
    val held = Int::class
    println(held.java)
    println(Int::class.java.kotlin == boxed::class)
    println(listOf(1, 2.0).map { it.javaClass.simpleName })
    println(listOf(1, 2).map { it.javaClass.simpleName })
    println(listOf(1, 2).map { it::class.java.simpleName })
    if (boxed is Int) println("${boxed.javaClass} ${boxed::class.java}")
    println(Number::class.java.isAssignableFrom(Int::class.java))
}
