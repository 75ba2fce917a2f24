interface Walker { fun move() = "walk"; fun rest(minutes: Int = 5) = "rest $minutes" }
interface Swimmer { fun move() = "swim" }

abstract class Animal protected constructor(val name: String) : Comparable<Animal> {
    constructor(id: Int) : this("#$id") { created++ }
    override fun compareTo(other: Animal) = compareValuesBy(this, other, { it.name.length }, Animal::name)
    override fun toString() = "${this::class.simpleName}($name)"
    protected open fun secret() = 1
    companion object Census { var created = 0; private set }
}

class Duck : Animal, Walker, Swimmer {
    constructor(name: String) : super(name)
    constructor() : super(created + 1)
    override fun move() = super<Walker>.move() + "+" + super<Swimmer>.move()
    override fun rest(minutes: Int) = "float $minutes"
    public override fun secret() = super.secret() + 1
    inner class Shadow { fun move() = "shadow " + super<Walker>@Duck.move() + " of " + this@Duck }
}

enum class Op(val sign: Char) : (Int, Int) -> Int {
    PLUS('+') { override fun invoke(a: Int, b: Int) = a + b },
    TIMES('*') { override fun invoke(a: Int, b: Int) = a * b };
    companion object { fun of(sign: Char) = entries.first { it.sign == sign } }
}

@JvmInline value class Meters(val value: Double) { operator fun plus(other: Meters) = Meters(value + other.value) }
data class Route(val from: String, val length: Meters = Meters(0.0), val stops: List<String> = emptyList())
class Counting<T>(private val inner: MutableList<T> = mutableListOf()) : MutableList<T> by inner {
    var adds = 0
    override fun add(element: T) = inner.add(element).also { adds++ }
}

fun main() {
    val ducks = listOf(Duck("Donald"), Duck(), Duck("Al"))
    println("${ducks.sorted()} ${ducks.max()} ${Animal.created} ${ducks[0] > ducks[1]}")
    println(ducks[0].run { "${move()} ${rest()} ${secret()} ${Shadow().move()}" })
    println(Op.entries.map { it(3, 4) } + Op.of('*').ordinal + listOf(1, 2, 3).reduce(Op.PLUS))
    println(runCatching { Op.valueOf("MINUS") }.exceptionOrNull()?.message)
    val route = Route("a").copy(length = Meters(1.5) + Meters(1.0))
    println("$route ${route == route.copy()} ${route.hashCode() == route.copy().hashCode()} ${route === route.copy()}")
    val list = Counting<Int>().apply { add(1); this += 2; addAll(listOf(3)) }
    println("${list.adds} ${list.size} ${list.toList()}")
    val anonymous = object : Walker, Comparable<Int> by 5 { val extra = 2 }
    println("${anonymous.extra} ${anonymous.rest()} ${anonymous > 3}")
}
