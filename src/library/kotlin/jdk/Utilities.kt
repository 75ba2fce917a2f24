package java.util

external object Arrays {
    /** A view of any kind of array. */
    internal class ArrayList<E>(private val array: Any) : AbstractList<E>(), RandomAccess {
        external override val size: Int
        @Native("Arrays.load") external override fun get(index: Int): E
        @Native("Arrays.exchange") external override fun set(index: Int, element: E): E
        @Native("Arrays.loadAll") external fun loadAll(): Array<Any?>
        override fun iterator(): MutableIterator<E> = ArrayCursor<E>(array)
    }

    fun <T> asList(vararg elements: T): MutableList<T> = ArrayList<T>(elements)
    fun toString(array: Any?): String = if (array == null) "null" else ArrayList<Any?>(array).toString()
    fun deepToString(array: Array<*>?): String = array.contentDeepToString()
    fun equals(a: Any?, b: Any?): Boolean = if (a == null || b == null) a === b else ArrayList<Any?>(a) == ArrayList<Any?>(b)
    fun hashCode(array: Any?): Int = if (array == null) 0 else ArrayList<Any?>(array).hashCode()
    fun sort(array: Any) { sortRange(array, 0, ArrayList<Any?>(array).size, null) }
    fun <T> sort(array: Array<T>, comparator: Comparator<in T>) { array.sortWith(comparator) }
    fun fill(array: Any, value: Any?) { fillRange(array, value, 0, ArrayList<Any?>(array).size) }
}

@JvmClass("java.util.Arrays\$ArrayItr")
private class ArrayCursor<E>(private val array: Any) : MutableIterator<E> {
    private var cursor: Int = 0
    external override fun hasNext(): Boolean
    external override fun next(): E
    external override fun nextOrMissing(): Any?
    override fun remove() { throw UnsupportedOperationException("remove") }
}

external object Collections {
    internal class SingletonList<E>(private val element: E) : AbstractList<E>() {
        override val size: Int get() = 1
        override fun get(index: Int): E = if (index == 0) element else badPosition(index)
    }

    internal class UnmodifiableList<E>(private val list: List<E>) : AbstractList<E>() {
        override val size: Int get() = list.size
        override fun get(index: Int): E = list[index]
    }

    internal open class UnmodifiableSet<E>(private val set: Set<E>) : AbstractSet<E>() {
        override val size: Int get() = set.size
        override fun contains(element: E): Boolean = set.contains(element)
        override fun iterator(): MutableIterator<E> = SnapshotIterator<E>(set) { throw UnsupportedOperationException() }
    }

    internal open class UnmodifiableMap<K, V>(private val map: Map<K, V>) : AbstractMap<K, V>() {
        override val entries: MutableSet<MutableMap.MutableEntry<K, V>> get() = UnmodifiableSet(map.entries as Set<MutableMap.MutableEntry<K, V>>)
        override fun containsKey(key: K): Boolean = map.containsKey(key)
        override fun get(key: K): V? = map[key]
    }

    internal class SingletonSet<E>(element: E) : UnmodifiableSet<E>(mutableSetOf(element))
    internal class SingletonMap<K, V>(pair: Pair<K, V>) : UnmodifiableMap<K, V>(mutableMapOf(pair))
    private class SetFromMap<E>(map: MutableMap<E, Boolean>) : MapBackedSet<E>(map)

    fun <T> emptyList(): MutableList<T> = UnmodifiableList<T>(listOf<T>())
    fun <T> emptySet(): MutableSet<T> = UnmodifiableSet<T>(setOf<T>())
    fun <K, V> emptyMap(): MutableMap<K, V> = UnmodifiableMap<K, V>(mapOf<K, V>())
    fun <T> singletonList(element: T): MutableList<T> = SingletonList<T>(element)
    fun <T> singleton(element: T): MutableSet<T> = SingletonSet<T>(element)
    fun <K, V> singletonMap(key: K, value: V): MutableMap<K, V> = SingletonMap<K, V>(Pair(key, value))
    fun <T> nCopies(n: Int, element: T): MutableList<T> = UnmodifiableList<T>(List(n) { element })
    fun <T> unmodifiableList(list: List<T>): MutableList<T> = UnmodifiableList<T>(list)
    fun <T> unmodifiableSet(set: Set<T>): MutableSet<T> = UnmodifiableSet<T>(set)
    fun <K, V> unmodifiableMap(map: Map<K, V>): MutableMap<K, V> = UnmodifiableMap<K, V>(map)
    fun <T> synchronizedCollection(elements: Collection<T>): MutableCollection<T> = SynchronizedCollection<T>(elements as MutableCollection<T>)
    fun <T> synchronizedList(list: List<T>): MutableList<T> = SynchronizedList<T>(list as MutableList<T>)
    fun <T> synchronizedSet(set: Set<T>): MutableSet<T> = SynchronizedSet<T>(set as MutableSet<T>)
    fun <K, V> synchronizedMap(map: Map<K, V>): MutableMap<K, V> = SynchronizedMap<K, V>(map as MutableMap<K, V>)
    fun <T> newSetFromMap(map: MutableMap<T, Boolean>): MutableSet<T> = SetFromMap<T>(map)
    fun <T : Comparable<T>> sort(list: List<T>) { (list as MutableList<T>).sort() }
    fun <T> sort(list: List<T>, comparator: Comparator<in T>) { (list as MutableList<T>).sortWith(comparator) }
    fun reverse(list: List<*>) { (list as MutableList<Any?>).reverse() }
    fun shuffle(list: List<*>, random: Random = Random()) { (list as MutableList<Any?>).shuffle(random) }
    fun swap(list: List<*>, i: Int, j: Int) { (list as MutableList<Any?>).swap(i, j) }
    fun <T : Comparable<T>> max(elements: Collection<T>): T = elements.max()
    fun <T : Comparable<T>> min(elements: Collection<T>): T = elements.min()
    fun frequency(elements: Collection<*>, element: Any?): Int = elements.count { element == it }
    fun <T> reverseOrder(): Comparator<T> = Comparator<T> { a, b -> compareUsing<T>(null, b, a) }
}

external object Objects {
    fun equals(a: Any?, b: Any?): Boolean = a == b
    fun hash(vararg values: Any?): Int = values.contentHashCode()
    fun hashCode(value: Any?): Int = value?.hashCode() ?: 0
    fun toString(value: Any?): String = "$value"
    fun isNull(value: Any?): Boolean = value == null
    fun nonNull(value: Any?): Boolean = value != null
    fun <T> requireNonNull(value: T?, message: String? = null): T = value ?: throw NullPointerException(message)
}

class Optional<T> private constructor(private val value: T?) {
    fun get(): T = value ?: throw NoSuchElementException("No value present")
    fun isPresent(): Boolean = value != null
    fun isEmpty(): Boolean = value == null
    fun ifPresent(action: java.util.function.Consumer<in T>) { if (value != null) action.accept(value) }
    fun filter(predicate: java.util.function.Predicate<in T>): Optional<T> = Optional<T>(value?.takeIf { predicate.test(it) })
    fun <U> map(mapper: java.util.function.Function<in T, out U?>): Optional<U> = Optional<U>(if (value == null) null else mapper.apply(value))
    fun orElse(other: T?): T! = value ?: other
    fun orElseGet(supplier: java.util.function.Supplier<out T>): T = value ?: supplier.get()
    fun orElseThrow(): T = get()
    fun orElseThrow(supplier: java.util.function.Supplier<out Throwable>): T = value ?: throw supplier.get()
    override fun equals(other: Any?): Boolean = other is Optional<*> && value == other.value
    override fun hashCode(): Int = value?.hashCode() ?: 0
    override fun toString(): String = if (value == null) "Optional.empty" else "Optional[$value]"

    companion object {
        fun <T> empty(): Optional<T> = Optional<T>(null)
        fun <T : Any> of(value: T): Optional<T> = Optional<T>(value)
        fun <T> ofNullable(value: T?): Optional<T> = Optional<T>(value)
    }
}

class UUID(private val high: Long, private val low: Long) : Comparable<UUID> {
    fun getMostSignificantBits(): Long = high
    fun getLeastSignificantBits(): Long = low
    override fun compareTo(other: UUID): Int = if (high != other.high) high.compareTo(other.high) else low.compareTo(other.low)
    override fun equals(other: Any?): Boolean = other is UUID && high == other.high && low == other.low
    override fun hashCode(): Int = (high xor low).hashCode()
    override fun toString(): String = "%08x-%04x-%04x-%04x-%012x".format(high ushr 32, high ushr 16 and 0xFFFF, high and 0xFFFF, low ushr 48, low shl 16 ushr 16)

    companion object {
        fun randomUUID(): UUID = UUID(kotlin.random.Random.nextLong() and -0xF001L or 0x4000L, kotlin.random.Random.nextLong() ushr 2 or Long.MIN_VALUE)
        fun fromString(name: String): UUID {
            val parts = name.split("-")
            require(parts.size == 5) { "Invalid UUID string: $name" }
            val (a, b, c, d, e) = parts.map { it.toLong(16) }
            return UUID((a shl 32) or (b shl 16) or c, (d shl 48) or e)
        }
    }
}

/** Only the English locales are here, which all format alike. */
class Locale private constructor(private val tag: String) {
    override fun toString(): String = tag

    companion object {
        val ROOT: Locale = Locale("")
        val ENGLISH: Locale = Locale("en")
        val US: Locale = Locale("en_US")
        fun getDefault(): Locale = US
    }
}

class Date(private var millis: Long = System.currentTimeMillis()) : Comparable<Date> {
    fun getTime(): Long = millis
    fun setTime(time: Long) { millis = time }
    fun before(other: Date): Boolean = millis < other.millis
    fun after(other: Date): Boolean = millis > other.millis
    fun toInstant(): java.time.Instant = java.time.Instant.ofEpochMilli(millis)
    override fun compareTo(other: Date): Int = millis.compareTo(other.millis)
    override fun equals(other: Any?): Boolean = other is Date && millis == other.millis
    override fun hashCode(): Int = millis.hashCode()
    override fun toString(): String = toInstant().written("EEE MMM dd HH:mm:ss z y")
}

class StringJoiner(private val delimiter: CharSequence, private val prefix: CharSequence = "", private val suffix: CharSequence = "") {
    private val parts: ArrayList<String> = ArrayList<String>()
    fun add(newElement: CharSequence?): StringJoiner { parts.add("$newElement"); return this }
    fun length(): Int = toString().length
    override fun toString(): String = parts.joinToString(delimiter, prefix, suffix)
}
