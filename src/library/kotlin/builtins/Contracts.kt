package kotlin.contracts

@RequiresOptIn
annotation class ExperimentalContracts

/** Tells the compiler what a function guarantees. It runs nothing. */
inline fun contract(builder: ContractBuilder.() -> Unit) {}

interface ContractBuilder {
    fun returns(): SimpleEffect
    fun returns(value: Any?): SimpleEffect
    fun returnsNotNull(): SimpleEffect
    fun <R> callsInPlace(lambda: Function<R>, kind: InvocationKind = InvocationKind.UNKNOWN): Effect
}

interface Effect

interface SimpleEffect : Effect {
    infix fun implies(booleanExpression: Boolean): Effect
}

enum class InvocationKind { AT_MOST_ONCE, AT_LEAST_ONCE, EXACTLY_ONCE, UNKNOWN }
