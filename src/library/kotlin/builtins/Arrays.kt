package kotlin

// The checker declares `size`, `get` and `set` of these classes.

/** A fixed number of elements. */
@JvmClass("[Ljava.lang.Object;")
class Array<T> private constructor() {
    operator fun iterator(): Iterator<T> = ArrayIterator(size) { this[it] }
}

/** An array of nulls. */
fun <T> arrayOfNulls(size: Int): Array<T?> = filledArray(arrayOf<T?>(null), size)
fun <T> emptyArray(): Array<T> = arrayOf()
fun <T> arrayOf(vararg elements: T): Array<T> = elements as Array<T>

inline fun <T> Array(size: Int, init: (Int) -> T): Array<T> {
    val array = arrayOfNulls<T>(size)
    for (index in 0..<size) array[index] = init(index)
    return array as Array<T>
}

/** An array of the sample's class, with the sample's one element repeated. */
private external fun <A> filledArray(sample: A, size: Int): A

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
fun BooleanArray(size: Int): BooleanArray = filledArray(booleanArrayOf(false), size)
inline fun BooleanArray(size: Int, init: (Int) -> Boolean): BooleanArray =
    BooleanArray(size).also { for (index in 0..<size) it[index] = init(index) }

@JvmClass("[C")
class CharArray private constructor() {
    operator fun iterator(): Iterator<Char> = ArrayIterator(size) { this[it] }
}

fun charArrayOf(vararg elements: Char): CharArray = elements
fun CharArray(size: Int): CharArray = filledArray(charArrayOf(Char.MIN_VALUE), size)
inline fun CharArray(size: Int, init: (Int) -> Char): CharArray =
    CharArray(size).also { for (index in 0..<size) it[index] = init(index) }

@JvmClass("[B")
class ByteArray private constructor() {
    operator fun iterator(): Iterator<Byte> = ArrayIterator(size) { this[it] }
}

fun byteArrayOf(vararg elements: Byte): ByteArray = elements
fun ByteArray(size: Int): ByteArray = filledArray(byteArrayOf(0), size)
inline fun ByteArray(size: Int, init: (Int) -> Byte): ByteArray =
    ByteArray(size).also { for (index in 0..<size) it[index] = init(index) }

@JvmClass("[S")
class ShortArray private constructor() {
    operator fun iterator(): Iterator<Short> = ArrayIterator(size) { this[it] }
}

fun shortArrayOf(vararg elements: Short): ShortArray = elements
fun ShortArray(size: Int): ShortArray = filledArray(shortArrayOf(0), size)
inline fun ShortArray(size: Int, init: (Int) -> Short): ShortArray =
    ShortArray(size).also { for (index in 0..<size) it[index] = init(index) }

@JvmClass("[I")
class IntArray private constructor() {
    operator fun iterator(): Iterator<Int> = ArrayIterator(size) { this[it] }
}

fun intArrayOf(vararg elements: Int): IntArray = elements
fun IntArray(size: Int): IntArray = filledArray(intArrayOf(0), size)
inline fun IntArray(size: Int, init: (Int) -> Int): IntArray =
    IntArray(size).also { for (index in 0..<size) it[index] = init(index) }

@JvmClass("[J")
class LongArray private constructor() {
    operator fun iterator(): Iterator<Long> = ArrayIterator(size) { this[it] }
}

fun longArrayOf(vararg elements: Long): LongArray = elements
fun LongArray(size: Int): LongArray = filledArray(longArrayOf(0), size)
inline fun LongArray(size: Int, init: (Int) -> Long): LongArray =
    LongArray(size).also { for (index in 0..<size) it[index] = init(index) }

@JvmClass("[F")
class FloatArray private constructor() {
    operator fun iterator(): Iterator<Float> = ArrayIterator(size) { this[it] }
}

fun floatArrayOf(vararg elements: Float): FloatArray = elements
fun FloatArray(size: Int): FloatArray = filledArray(floatArrayOf(0f), size)
inline fun FloatArray(size: Int, init: (Int) -> Float): FloatArray =
    FloatArray(size).also { for (index in 0..<size) it[index] = init(index) }

@JvmClass("[D")
class DoubleArray private constructor() {
    operator fun iterator(): Iterator<Double> = ArrayIterator(size) { this[it] }
}

fun doubleArrayOf(vararg elements: Double): DoubleArray = elements
fun DoubleArray(size: Int): DoubleArray = filledArray(doubleArrayOf(0.0), size)
inline fun DoubleArray(size: Int, init: (Int) -> Double): DoubleArray =
    DoubleArray(size).also { for (index in 0..<size) it[index] = init(index) }
