package kotlin.reflect

/** A class, as `::class` gives it. */
class KClass<T : Any> private constructor() {
    /** The name in the declaration; null for an anonymous object. */
    external val simpleName: String?
    /** The name with its package; null for a local or anonymous class. */
    external val qualifiedName: String?
    external fun isInstance(value: Any?): Boolean
}

interface KCallable<out R> {
    val name: String
}

/** A reference to a function. */
interface KFunction<out R> : KCallable<R>, Function<R>

/** A reference to a property. */
interface KProperty<out V> : KCallable<V>

interface KMutableProperty<V> : KProperty<V>

interface KProperty0<out V> : KProperty<V>, () -> V {
    fun get(): V
}

interface KMutableProperty0<V> : KProperty0<V>, KMutableProperty<V> {
    fun set(value: V)
}

interface KProperty1<T, out V> : KProperty<V>, (T) -> V {
    fun get(receiver: T): V
}

interface KMutableProperty1<T, V> : KProperty1<T, V>, KMutableProperty<V> {
    fun set(receiver: T, value: V)
}

/** References are equal when they name the same function, whose number is `target`, on equal receivers. */
internal open class FunctionReference<out R>(
    override val name: String,
    private val target: Int,
    private val receiver: Any?,
) : KFunction<R> {
    override fun equals(other: Any?): Boolean =
        other is FunctionReference<*> && this::class == other::class && target == other.target && receiver == other.receiver
    override fun hashCode(): Int = name.hashCode()
    override fun toString(): String = "function $name (Kotlin reflection is not available)"
}

/** What a delegate is told about its property. */
internal open class PropertyReference<out V>(override val name: String) : KProperty<V> {
    override fun toString(): String = "property $name (Kotlin reflection is not available)"
}

internal open class PropertyReference0<out V>(name: String, private val getter: () -> V) :
    PropertyReference<V>(name), KProperty0<V> {
    override fun get(): V = getter()
    override fun invoke(): V = getter()
}

internal class MutablePropertyReference0<V>(name: String, getter: () -> V, private val setter: (V) -> Unit) :
    PropertyReference0<V>(name, getter), KMutableProperty0<V> {
    override fun set(value: V): Unit = setter(value)
}

internal open class PropertyReference1<T, out V>(name: String, private val getter: (T) -> V) :
    PropertyReference<V>(name), KProperty1<T, V> {
    override fun get(receiver: T): V = getter(receiver)
    override fun invoke(p1: T): V = getter(p1)
}

internal class MutablePropertyReference1<T, V>(name: String, getter: (T) -> V, private val setter: (T, V) -> Unit) :
    PropertyReference1<T, V>(name, getter), KMutableProperty1<T, V> {
    override fun set(receiver: T, value: V): Unit = setter(receiver, value)
}
