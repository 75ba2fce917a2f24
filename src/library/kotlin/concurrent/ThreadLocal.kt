package java.lang

import java.util.function.Supplier

/** A link in a thread's list of its own values. */
internal class LocalValue(val local: ThreadLocal<*>, var value: Any?, var next: LocalValue?) {
    /** The list for a thread that this list's thread makes. */
    fun inherited(): LocalValue? {
        var copy: LocalValue? = null
        var link: LocalValue? = this
        while (link != null) {
            copy = link.local.bequeath(link.value, copy)
            link = link.next
        }
        return copy
    }
}

/** A variable of which each thread has its own copy. */
open class ThreadLocal<T> {
    protected open fun initialValue(): T! = null

    open fun get(): T! {
        val link = find()
        if (link != null) return link.value as T
        val initial = initialValue()
        store(initial)
        return initial
    }

    open fun set(value: T?) { store(value) }

    open fun remove() {
        val link = find() ?: return
        val thread = Thread.currentThread()
        var before = thread.locals!!
        if (before === link) { thread.locals = link.next; return }
        while (before.next !== link) before = before.next!!
        before.next = link.next
    }

    internal open fun bequeath(value: Any?, rest: LocalValue?): LocalValue? = rest

    private fun find(): LocalValue? {
        var link = Thread.currentThread().locals
        while (link != null && link.local !== this) link = link.next
        return link
    }

    private fun store(value: Any?) {
        val link = find()
        val thread = Thread.currentThread()
        if (link != null) link.value = value else thread.locals = LocalValue(this, value, thread.locals)
    }

    private class SuppliedThreadLocal<T>(private val supplier: Supplier<out T>) : ThreadLocal<T>() {
        override fun initialValue(): T! = supplier.get()
    }

    companion object {
        fun <S> withInitial(supplier: Supplier<out S>): ThreadLocal<S> = SuppliedThreadLocal<S>(supplier)
    }
}

/** A thread local whose value a new thread takes from the thread that made it. */
open class InheritableThreadLocal<T> : ThreadLocal<T>() {
    protected open fun childValue(parentValue: T!): T! = parentValue
    override fun bequeath(value: Any?, rest: LocalValue?): LocalValue? = LocalValue(this, childValue(value as T), rest)
}
