package java.lang

/** `builders.rs` knows the order of these fields. */
internal abstract class AbstractStringBuilder<S : Appendable> internal constructor(private val isShared: Boolean) : Appendable, CharSequence, Comparable<S> {
    private var chars: Array<Any?>? = null
    private var count: Int = 0

    override val length: Int get() = count
    external override fun get(index: Int): Char
    external fun append(value: Any?): S
    external override fun append(value: CharSequence?): S
    external override fun append(value: Char): S
    external fun replace(start: Int, end: Int, text: String): S
    external fun setCharAt(index: Int, value: Char)
    external fun reverse(): S
    external override fun toString(): String

    fun append(value: CharArray): S = append(value.concatToString())
    override fun append(value: CharSequence?, startIndex: Int, endIndex: Int): S = append((value ?: "null").subSequence(startIndex, endIndex))
    fun appendCodePoint(codePoint: Int): S = append(Character.toChars(codePoint))
    fun insert(offset: Int, value: Any?): S = if (offset in 0..count) replace(offset, offset, "$value") else throw StringIndexOutOfBoundsException("offset $offset, length $count")
    fun delete(start: Int, end: Int): S = replace(start, end, "")
    fun deleteCharAt(index: Int): S { get(index); return delete(index, index + 1) }
    fun setLength(newLength: Int) {
        if (newLength < 0) throw StringIndexOutOfBoundsException("String index out of range: $newLength")
        if (newLength <= count) count = newLength else append("\u0000".repeat(newLength - count))
    }
    override fun subSequence(startIndex: Int, endIndex: Int): CharSequence =
        if (startIndex in 0..endIndex && endIndex <= count) toString().subSequence(startIndex, endIndex) else throw StringIndexOutOfBoundsException("start $startIndex, end $endIndex, length $count")
    override fun compareTo(other: S): Int = toString().compareTo(other.toString())
}

/** A string that can be changed. It is not safe to share between threads. */
class StringBuilder(capacity: Int = 16) : AbstractStringBuilder<StringBuilder>(false) { constructor(text: CharSequence) : this(16) { append(text) } }
class StringBuffer(capacity: Int = 16) : AbstractStringBuilder<StringBuffer>(true) { constructor(text: CharSequence) : this(16) { append(text) } }
