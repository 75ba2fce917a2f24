import kotlin.properties.Delegates
import kotlin.properties.ReadWriteProperty
import kotlin.reflect.KProperty

interface Shape {
    val sides: Int
    val label: String get() = "$sides-gon"
}

open class Polygon(override val sides: Int) : Shape {
    open var scale = 1
        set(value) { field = value.coerceAtLeast(1) }
}

class Square : Polygon(4) {
    override val label get() = "square, a " + super.label
    override var scale: Int
        get() = super.scale * 10
        set(value) { super.scale = value }
    lateinit var owner: String
    val isOwned get() = ::owner.isInitialized
}

class Logged<T>(private var value: T) : ReadWriteProperty<Any?, T> {
    override fun getValue(thisRef: Any?, property: KProperty<*>) = value.also { println("get ${property.name}") }
    override fun setValue(thisRef: Any?, property: KProperty<*>, value: T) { println("set ${property.name}"); this.value = value }
}

class Settings(values: Map<String, Any?>) {
    val name: String by values
    var volume by Delegates.vetoable(5) { _, _, new -> new <= 10 }
    var loudness by this::volume
}

var StringBuilder.last: Char
    get() = this[length - 1]
    set(value) { setCharAt(length - 1, value) }
val <T> List<T>.second get() = this[1]
var global by Logged(1)

fun main() {
    val square = Square()
    square.scale = -3
    square.scale += 1
    println("${square.label} ${square.scale} ${square.isOwned}")
    println(runCatching { square.owner }.exceptionOrNull()?.message)
    var local by Logged("a")
    val append = { local += "b" }
    append()
    println(local)
    println(global++)
    val settings = Settings(mapOf("name" to "radio"))
    settings.loudness = 11
    settings.loudness++
    println("${settings.name} ${settings.volume}")
    println(StringBuilder("ab").apply { last++ })
    println(listOf(1, 2).second)
    val scale = Polygon::scale
    scale.set(square, 2)
    println("${scale.name} ${scale(square)} ${square::sides.get()}")
}
