package kotlin

// The checker declares `size`, `get` and `set` of these classes.

/** A fixed number of elements. */
@JvmClass("[Ljava.lang.Object;")
class Array<T> private constructor() {
    operator fun iterator(): Iterator<T> = ArrayIterator(size) { this[it] }
}

/** An array of nulls. */
inline fun <reified T> arrayOfNulls(size: Int): Array<T?> = filledArray(arrayOf<T?>(), size, null)
inline fun <reified T> emptyArray(): Array<T> = arrayOf<T>()
inline fun <reified T> arrayOf(vararg elements: T): Array<T> = elements as Array<T>

inline fun <reified T> Array(size: Int, init: (Int) -> T): Array<T> {
    val array = arrayOfNulls<T>(size)
    for (index in 0..<size) array[index] = init(index)
    return array as Array<T>
}

/** An array of the sample's class, with [element] repeated. */
internal external fun <A> filledArray(sample: A, size: Int, element: Any?): A

private class ArrayIterator<T>(private val size: Int, private val element: (Int) -> T) : Iterator<T> {
    private var index: Int = 0
    override fun hasNext(): Boolean = index < size
    override fun next(): T =
        if (index < size) element(index++) else throw NoSuchElementException("Index $index out of bounds for length $size")
}

@JvmClass("[Z")
class BooleanArray private constructor() {
    operator fun iterator(): Iterator<Boolean> = ArrayIterator(size) { this[it] }
}

fun booleanArrayOf(vararg elements: Boolean): BooleanArray = elements
fun BooleanArray(size: Int): BooleanArray = filledArray(booleanArrayOf(), size, false)
inline fun BooleanArray(size: Int, init: (Int) -> Boolean): BooleanArray =
    BooleanArray(size).also { for (index in 0..<size) it[index] = init(index) }

@JvmClass("[C")
class CharArray private constructor() {
    operator fun iterator(): Iterator<Char> = ArrayIterator(size) { this[it] }
}

fun charArrayOf(vararg elements: Char): CharArray = elements
fun CharArray(size: Int): CharArray = filledArray(charArrayOf(), size, Char.MIN_VALUE)
inline fun CharArray(size: Int, init: (Int) -> Char): CharArray =
    CharArray(size).also { for (index in 0..<size) it[index] = init(index) }

@JvmClass("[B")
class ByteArray private constructor() {
    operator fun iterator(): Iterator<Byte> = ArrayIterator(size) { this[it] }
}

fun byteArrayOf(vararg elements: Byte): ByteArray = elements
fun ByteArray(size: Int): ByteArray = filledArray(byteArrayOf(), size, 0.toByte())
inline fun ByteArray(size: Int, init: (Int) -> Byte): ByteArray =
    ByteArray(size).also { for (index in 0..<size) it[index] = init(index) }

@JvmClass("[S")
class ShortArray private constructor() {
    operator fun iterator(): Iterator<Short> = ArrayIterator(size) { this[it] }
}

fun shortArrayOf(vararg elements: Short): ShortArray = elements
fun ShortArray(size: Int): ShortArray = filledArray(shortArrayOf(), size, 0.toShort())
inline fun ShortArray(size: Int, init: (Int) -> Short): ShortArray =
    ShortArray(size).also { for (index in 0..<size) it[index] = init(index) }

@JvmClass("[I")
class IntArray private constructor() {
    operator fun iterator(): Iterator<Int> = ArrayIterator(size) { this[it] }
}

fun intArrayOf(vararg elements: Int): IntArray = elements
fun IntArray(size: Int): IntArray = filledArray(intArrayOf(), size, 0)
inline fun IntArray(size: Int, init: (Int) -> Int): IntArray =
    IntArray(size).also { for (index in 0..<size) it[index] = init(index) }

@JvmClass("[J")
class LongArray private constructor() {
    operator fun iterator(): Iterator<Long> = ArrayIterator(size) { this[it] }
}

fun longArrayOf(vararg elements: Long): LongArray = elements
fun LongArray(size: Int): LongArray = filledArray(longArrayOf(), size, 0L)
inline fun LongArray(size: Int, init: (Int) -> Long): LongArray =
    LongArray(size).also { for (index in 0..<size) it[index] = init(index) }

@JvmClass("[F")
class FloatArray private constructor() {
    operator fun iterator(): Iterator<Float> = ArrayIterator(size) { this[it] }
}

fun floatArrayOf(vararg elements: Float): FloatArray = elements
fun FloatArray(size: Int): FloatArray = filledArray(floatArrayOf(), size, 0f)
inline fun FloatArray(size: Int, init: (Int) -> Float): FloatArray =
    FloatArray(size).also { for (index in 0..<size) it[index] = init(index) }

@JvmClass("[D")
class DoubleArray private constructor() {
    operator fun iterator(): Iterator<Double> = ArrayIterator(size) { this[it] }
}

fun doubleArrayOf(vararg elements: Double): DoubleArray = elements
fun DoubleArray(size: Int): DoubleArray = filledArray(doubleArrayOf(), size, 0.0)
inline fun DoubleArray(size: Int, init: (Int) -> Double): DoubleArray =
    DoubleArray(size).also { for (index in 0..<size) it[index] = init(index) }
