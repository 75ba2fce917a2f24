package kotlinx.coroutines.selects

import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.internal.Waiter

/** Any kind of clause. [register] does the operation or queues for it, and [result] gives the block its argument. */
internal class Clause(
    val subject: Any,
    val register: (Choice) -> Unit,
    val result: ((Choice) -> Any?)? = null,
) : SelectClause0, SelectClause1<Nothing>, SelectClause2<Any?, Nothing>

/** A clause as one `select` lists it. */
internal class Choice(select: SelectCore, val context: CoroutineContext, val clause: Clause, param: Any?, val block: Any) : Waiter() {
    /** The next that its `select` has registered. */
    var next: Choice? = null
    /** A timer or a completion handler. */
    var handle: DisposableHandle? = null

    init { init(select, context, param) }

    private external fun init(select: SelectCore, context: CoroutineContext, param: Any?)
    /** From `register`, where there is nothing to wait for. */
    external fun chooseNow()
    /** Wakes the `select`, unless it has chosen already. */
    external fun tryChoose()

    fun withdraw() {
        handle?.dispose()
        dispose()
    }
}

/** Which clause has won, which the runtime settles. Every program links it, so the code is all in the subclass. */
internal abstract class SelectCore {
    protected external val chosen: Choice?

    /** Suspends until a clause is chosen, and gives null; but first gives each that was passed over during registration. */
    protected external suspend fun awaitChoice(): Choice?
}

internal open class SelectImplementation<R>(private val context: CoroutineContext) : SelectCore(), SelectBuilder<R>, DisposableHandle {
    private var first: Choice? = null

    override fun SelectClause0.invoke(block: suspend () -> R): Unit = list(this as Clause, null, block)
    override fun <Q> SelectClause1<Q>.invoke(block: suspend (Q) -> R): Unit = list(this as Clause, null, block)
    override fun <P, Q> SelectClause2<P, Q>.invoke(param: P, block: suspend (Q) -> R): Unit = list(this as Clause, param, block)

    private fun list(clause: Clause, param: Any?, block: Any): Unit = add(Choice(this, context, clause, param, block))

    protected open fun add(choice: Choice) {
        if (chosen != null) return
        val subject = choice.clause.subject
        var last: Choice? = null
        forEachChoice {
            check(it.clause.subject !== subject) { "Cannot use select clauses on the same object: $subject" }
            last = it
        }
        val previous = last
        if (previous == null) first = choice else previous.next = choice
        choice.clause.register(choice)
    }

    open suspend fun doSelect(): R {
        while (true) {
            val passedOver = awaitChoice() ?: break
            passedOver.clause.register(passedOver)
        }
        dispose()
        val choice = chosen!!
        val result = choice.clause.result
        try {
            return if (result == null) (choice.block as suspend () -> R)() else (choice.block as suspend (Any?) -> R)(result(choice))
        } catch (e: Throwable) {
            throw recoverStackTrace(e)
        }
    }

    /** Withdraws the clauses that still wait. Cancellation calls it too. */
    override fun dispose(): Unit = forEachChoice { it.withdraw() }

    private inline fun forEachChoice(action: (Choice) -> Unit) {
        var choice = first
        while (choice != null) {
            action(choice)
            choice = choice.next
        }
    }
}

internal class UnbiasedSelectImplementation<R>(context: CoroutineContext) : SelectImplementation<R>(context) {
    private val listed: ArrayList<Choice> = ArrayList<Choice>()

    override fun add(choice: Choice) { listed.add(choice) }

    override suspend fun doSelect(): R {
        listed.shuffle()
        for (choice in listed) super.add(choice)
        return super.doSelect()
    }
}
