package kotlinx.coroutines.selects

import kotlin.contracts.*
import kotlin.coroutines.*
import kotlin.time.Duration
import kotlinx.coroutines.*

/** Waits for several things at once, and runs the block of just one: the first listed that is ready, or else the first to be. */
suspend inline fun <R> select(crossinline builder: SelectBuilder<R>.() -> Unit): R {
    contract { callsInPlace(builder, InvocationKind.EXACTLY_ONCE) }
    val select = SelectImplementation<R>(currentCoroutineContext())
    builder(select)
    return select.doSelect()
}

/** Like `select`, but it picks at random among the clauses that are ready. */
suspend inline fun <R> selectUnbiased(crossinline builder: SelectBuilder<R>.() -> Unit): R {
    contract { callsInPlace(builder, InvocationKind.EXACTLY_ONCE) }
    val select = UnbiasedSelectImplementation<R>(currentCoroutineContext())
    builder(select)
    return select.doSelect()
}

/** Selects again and again, for as long as the chosen block gives true. */
@ExperimentalCoroutinesApi
suspend inline fun whileSelect(crossinline builder: SelectBuilder<Boolean>.() -> Unit) {
    while (select<Boolean>(builder)) {}
}

/** Where the clauses of a `select` are listed. */
sealed interface SelectBuilder<in R> {
    operator fun SelectClause0.invoke(block: suspend () -> R)
    operator fun <Q> SelectClause1<Q>.invoke(block: suspend (Q) -> R)
    operator fun <P, Q> SelectClause2<P, Q>.invoke(param: P, block: suspend (Q) -> R)
    operator fun <P, Q> SelectClause2<P?, Q>.invoke(block: suspend (Q) -> R): Unit = invoke(null, block)
}

/** A clause whose block gets nothing. */
sealed interface SelectClause0

/** A clause whose block gets a [Q]. */
sealed interface SelectClause1<out Q>

/** A clause that takes a [P], and whose block gets a [Q]. */
sealed interface SelectClause2<in P, out Q>

/** A clause that is chosen once this much time has passed. */
@ExperimentalCoroutinesApi
fun <R> SelectBuilder<R>.onTimeout(timeMillis: Long, block: suspend () -> R) {
    val clause: SelectClause0 = Clause(Any(), { choice ->
        val context = choice.context
        if (timeMillis <= 0L) choice.chooseNow() else choice.handle = setTimer(context, timeMillis, Runnable { choice.tryChoose() }, context)
    })
    clause.invoke(block)
}

/** A clause that is chosen once this much time has passed. */
@ExperimentalCoroutinesApi
fun <R> SelectBuilder<R>.onTimeout(timeout: Duration, block: suspend () -> R): Unit = onTimeout(timeout.toDelayMillis(), block)

@Native("Delay.invokeOnTimeout")
private external fun setTimer(keeper: CoroutineContext, timeMillis: Long, block: Runnable, context: CoroutineContext): DisposableHandle

internal fun Job.joinClause(): SelectClause0 = Clause(this, { chooseOnCompletion(it) })
internal fun <T> Deferred<T>.awaitClause(): SelectClause1<T> = Clause(this, { chooseOnCompletion(it) }) { getCompleted() }

private fun Job.chooseOnCompletion(choice: Choice) {
    if (isCompleted) return choice.chooseNow()
    start()
    choice.handle = invokeOnCompletion { choice.tryChoose() }
}
