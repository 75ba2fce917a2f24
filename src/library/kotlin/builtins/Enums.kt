package kotlin.enums

/** The entries of an enum class, in order. */
class EnumEntries<E : Enum<E>> internal constructor(private val entries: List<E>) : List<E> by entries {
    override fun equals(other: Any?): Boolean = entries == other
    override fun hashCode(): Int = entries.hashCode()
    override fun toString(): String = entries.toString()
}

inline fun <reified T : Enum<T>> enumEntries(): EnumEntries<T> = entriesOf(enumValues<T>())

internal fun <E : Enum<E>> entriesOf(values: Array<E>): EnumEntries<E> = EnumEntries(values.toList())
