package kotlin.coroutines

/** A set of elements, each under its own key, that a coroutine carries with it. */
interface CoroutineContext {
    /** The element with this key, or null. */
    operator fun <E : Element> get(key: Key<E>): E?
    fun <R> fold(initial: R, operation: (R, Element) -> R): R
    /** Both contexts' elements; where keys clash, those of [context] win. */
    external operator fun plus(context: CoroutineContext): CoroutineContext
    /** This context without the element that has this key. */
    fun minusKey(key: Key<*>): CoroutineContext

    interface Key<E : Element>

    /** One element, which is also a context that holds only itself. */
    interface Element : CoroutineContext {
        val key: Key<*>
        external override operator fun <E : Element> get(key: Key<E>): E?
        @Native("CoroutineContext.fold") external override fun <R> fold(initial: R, operation: (R, Element) -> R): R
        @Native("CoroutineContext.minusKey") external override fun minusKey(key: Key<*>): CoroutineContext
    }
}

/** A base for elements of your own. */
abstract class AbstractCoroutineContextElement : CoroutineContext.Element {
    external constructor(key: CoroutineContext.Key<*>)
    @Native("Element.key") external override val key: CoroutineContext.Key<*>
}

/** A key that finds the element under [baseKey] only if it is of a narrower type. */
@ExperimentalStdlibApi
abstract class AbstractCoroutineContextKey<B : CoroutineContext.Element, E : B>(
    private val baseKey: CoroutineContext.Key<B>,
    private val safeCast: (element: CoroutineContext.Element) -> E?,
) : CoroutineContext.Key<E> {
    private fun narrows(key: CoroutineContext.Key<*>): Boolean =
        key === this || key === baseKey || baseKey is AbstractCoroutineContextKey<*, *> && baseKey.narrows(key)

    internal open fun match(element: CoroutineContext.Element): E? = if (narrows(element.key)) safeCast(element) else null
}

@ExperimentalStdlibApi
fun <E : CoroutineContext.Element> CoroutineContext.Element.getPolymorphicElement(key: CoroutineContext.Key<E>): E? = when {
    key is AbstractCoroutineContextKey<*, *> -> key.match(this) as E?
    this.key === key -> this as E
    else -> null
}

@ExperimentalStdlibApi
fun CoroutineContext.Element.minusPolymorphicKey(key: CoroutineContext.Key<*>): CoroutineContext =
    if (this.key === key || key is AbstractCoroutineContextKey<*, *> && key.match(this) != null) EmptyCoroutineContext else this

/** The context with no elements. */
external object EmptyCoroutineContext : CoroutineContext {
    @Native("Element.get") external override fun <E : CoroutineContext.Element> get(key: CoroutineContext.Key<E>): E?
    @Native("CoroutineContext.fold") external override fun <R> fold(initial: R, operation: (R, CoroutineContext.Element) -> R): R
    @Native("CoroutineContext.minusKey") external override fun minusKey(key: CoroutineContext.Key<*>): CoroutineContext
    override fun hashCode(): Int = 0
    override fun toString(): String = "EmptyCoroutineContext"
}

internal class CombinedContext : CoroutineContext {
    external val left: CoroutineContext
    external val element: CoroutineContext.Element

    external override fun <E : CoroutineContext.Element> get(key: CoroutineContext.Key<E>): E?
    @Native("CoroutineContext.fold") external override fun <R> fold(initial: R, operation: (R, CoroutineContext.Element) -> R): R
    @Native("CoroutineContext.minusKey") external override fun minusKey(key: CoroutineContext.Key<*>): CoroutineContext

    private fun size(): Int = ((left as? CombinedContext)?.size() ?: 1) + 1
    private fun holds(part: CoroutineContext): Boolean =
        if (part is CombinedContext) holds(part.element) && holds(part.left) else get((part as CoroutineContext.Element).key) == part
    private fun listed(): String = "${(left as? CombinedContext)?.listed() ?: left}, $element"

    override fun equals(other: Any?): Boolean = this === other || other is CombinedContext && other.size() == size() && other.holds(this)
    override fun hashCode(): Int = left.hashCode() + element.hashCode()
    override fun toString(): String = "[${listed()}]"
}

/** The element that wraps each continuation before it is resumed; every dispatcher is one. */
interface ContinuationInterceptor : CoroutineContext.Element {
    external companion object Key : CoroutineContext.Key<ContinuationInterceptor>

    /** Called once for each suspend frame; the result is cached. */
    fun <T> interceptContinuation(continuation: Continuation<T>): Continuation<T>
    @Native("doNothing") external fun releaseInterceptedContinuation(continuation: Continuation<*>)
}
