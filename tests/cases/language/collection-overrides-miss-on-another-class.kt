open class Shape(val sides: Int)

class Words : AbstractMutableList<String>() {
    override val size get() = 1
    override fun get(index: Int) = "word"
    override fun set(index: Int, element: String) = element
    override fun add(index: Int, element: String) = println("add ${element.length}")
    override fun removeAt(index: Int) = "word"
    override fun contains(element: String) = element.length > 1
    override fun indexOf(element: String) = element.length
    override fun lastIndexOf(element: String) = element.length
    override fun remove(element: String) = element.length > 1
}

class Squares : AbstractMutableMap<Int, Int>() {
    override val entries get() = mutableMapOf<Int, Int>().entries
    override fun put(key: Int, value: Int) = null
    override fun get(key: Int) = key * key
    override fun containsKey(key: Int) = key > 0
    override fun containsValue(value: Int) = value > 0
    override fun getOrDefault(key: Int, defaultValue: Int) = key + defaultValue
    override fun remove(key: Int) = -key
    override fun remove(key: Int, value: Int) = key < value
}

class Polygons<S : Shape?> : AbstractSet<S>() {
    override val size get() = 0
    override fun iterator() = emptyList<S>().iterator()
    override fun contains(element: S) = element == null || element.sides > 2
}

class Anything : AbstractSet<Any>() {
    override val size get() = 0
    override fun iterator() = emptyList<Any>().iterator()
    override fun contains(element: Any) = true
}

class Lengths(override val start: String, override val endInclusive: String) : ClosedRange<String> {
    override fun contains(value: String) = value.length in start.length..endInclusive.length
}

@Suppress("UNCHECKED_CAST")
fun main() {
    val list = Words() as MutableList<Any?>
    val map = Squares() as MutableMap<Any?, Any?>
    val sets = listOf<Set<Any?>>(Polygons<Shape?>(), Anything())
    for (it in listOf("two", 3, 3L, null, Shape(3))) {
        println(listOf(it in list, list.indexOf(it), list.lastIndexOf(it), list.remove(it)))
        println(listOf(map[it], it in map, map.containsValue(it), map.getOrDefault(it, 7), map.remove(it), map.remove(1, it)))
        println(sets.map { set -> it in set })
    }
    println(map.getOrDefault("no key", "no number"))
    println(runCatching { list.add(0, 1) }.exceptionOrNull()?.javaClass)
    println(runCatching { (Lengths("a", "bb") as ClosedRange<Int>).contains(1) }.exceptionOrNull()?.javaClass)
}
