package kotlin

/** The root of the class hierarchy. */
@JvmClass("java.lang.Object")
open class Any {
    /** Whether the other object is equal to this one. */
    open external operator fun equals(other: Any?): Boolean
    /** A number that is the same for equal objects. */
    open external fun hashCode(): Int
    /** This object as text. */
    open external fun toString(): String
}

/** The type of an expression that never gives a value. */
@JvmClass("java.lang.Void")
class Nothing private constructor()

/** The result of a function that has no other. */
external object Unit {
    override fun toString(): String = "kotlin.Unit"
}

/** Something with a natural order. */
@JvmClass("java.lang.Comparable")
interface Comparable<in T> {
    /** Negative, zero or positive as this is less than, equal to or greater than the other. */
    operator fun compareTo(other: T): Int
}

/** Readable text. */
@JvmClass("java.lang.CharSequence")
interface CharSequence {
    /** The number of UTF-16 units. */
    val length: Int
    operator fun get(index: Int): Char
    fun subSequence(startIndex: Int, endIndex: Int): CharSequence
}

/** Text that never changes. */
@JvmClass("java.lang.String")
class String private constructor() : Comparable<String>, CharSequence {
    override external val length: Int
    override external fun get(index: Int): Char
    override external fun subSequence(startIndex: Int, endIndex: Int): CharSequence
    override external fun compareTo(other: String): Int

    companion object
}

/** What every enum class extends. */
@JvmClass("java.lang.Enum")
abstract class Enum<E : Enum<E>>(val name: String, val ordinal: Int) : Comparable<E> {
    final override fun compareTo(other: E): Int = ordinal - other.ordinal
    override fun toString(): String = name

    companion object
}

/** What every function value is. */
interface Function<out R>

/** Makes a lambda a suspending one. */
fun <R> suspend(block: suspend () -> R): suspend () -> R = block
