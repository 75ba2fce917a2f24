package kotlin.properties

import kotlin.reflect.KProperty

fun interface ReadOnlyProperty<in T, out V> { operator fun getValue(thisRef: T, property: KProperty<*>): V }
interface ReadWriteProperty<in T, V> : ReadOnlyProperty<T, V> { operator fun setValue(thisRef: T, property: KProperty<*>, value: V) }
fun interface PropertyDelegateProvider<in T, out D> { operator fun provideDelegate(thisRef: T, property: KProperty<*>): D }

abstract class ObservableProperty<V>(initialValue: V) : ReadWriteProperty<Any?, V> {
    private var held: V = initialValue
    protected open fun beforeChange(property: KProperty<*>, oldValue: V, newValue: V): Boolean = true
    protected open fun afterChange(property: KProperty<*>, oldValue: V, newValue: V) {}
    override fun getValue(thisRef: Any?, property: KProperty<*>): V = held
    override fun setValue(thisRef: Any?, property: KProperty<*>, value: V) {
        val old = held
        if (beforeChange(property, old, value)) { held = value; afterChange(property, old, value) }
    }
    override fun toString(): String = "ObservableProperty(value=$held)"
}

object Delegates {
    fun <T : Any> notNull(): ReadWriteProperty<Any?, T> = NotNullVar<T>()
    fun <T> observable(initialValue: T, onChange: (property: KProperty<*>, oldValue: T, newValue: T) -> Unit): ReadWriteProperty<Any?, T> =
        object : ObservableProperty<T>(initialValue) { override fun afterChange(property: KProperty<*>, oldValue: T, newValue: T) { onChange(property, oldValue, newValue) } }
    fun <T> vetoable(initialValue: T, onChange: (property: KProperty<*>, oldValue: T, newValue: T) -> Boolean): ReadWriteProperty<Any?, T> =
        object : ObservableProperty<T>(initialValue) { override fun beforeChange(property: KProperty<*>, oldValue: T, newValue: T): Boolean = onChange(property, oldValue, newValue) }
}

private class NotNullVar<T : Any> : ReadWriteProperty<Any?, T> {
    private var held: T? = null
    override fun getValue(thisRef: Any?, property: KProperty<*>): T = held ?: throw IllegalStateException("Property ${property.name} should be initialized before get.")
    override fun setValue(thisRef: Any?, property: KProperty<*>, value: T) { held = value }
}
