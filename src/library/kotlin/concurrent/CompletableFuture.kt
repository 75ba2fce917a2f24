package java.util.concurrent

import coroscope.internal.*
import java.util.concurrent.atomic.AtomicReference
import java.util.concurrent.atomic.change
import java.util.function.Supplier

/** Stands for the thread that completes a stage. */
internal object AtOnce : Executor {
    override fun execute(command: Runnable!) { command.run() }
}

private object ThreadPerTask : Executor {
    override fun execute(command: Runnable!) { Thread(command).start() }
}

internal fun asyncPool(): Executor = if (ForkJoinPool.getCommonPoolParallelism() > 1) ForkJoinPool.commonPool() else ThreadPerTask

private object Delayer {
    private val pool: ScheduledThreadPoolExecutor = ScheduledThreadPoolExecutor(1, ThreadFactory {
        val thread = Thread(it)
        thread.setDaemon(true)
        thread.setName("CompletableFutureDelayScheduler")
        thread
    })

    fun after(delay: Long, unit: TimeUnit, action: Runnable): Future<*> = pool.schedule(action, delay, unit)
}

/** A link in a future's stack of what waits for it. [fire] gives a future that it has completed, if any. */
private class Dependent(val fire: (Outcome) -> CompletableFuture<*>?, val next: Dependent?)

internal fun <T> firstOf(vararg stages: CompletionStage<*>): CompletableFuture<T> {
    val first = CompletableFuture<T>()
    for (stage in stages) if (!first.isDone()) first.follow(stage)
    return first
}

/** A future that anyone can complete, and that further steps can be attached to. */
open class CompletableFuture<T> : Future<T>, CompletionStage<T> {
    private val outcome: AtomicReference<Outcome?> = AtomicReference<Outcome?>()
    private val dependents: AtomicReference<Dependent?> = AtomicReference<Dependent?>()

    /** Gives it this result, unless it is done. */
    open fun complete(value: T): Boolean = finish(Outcome(value, null))
    open fun completeExceptionally(ex: Throwable): Boolean = finish(Outcome(null, ex))
    /** Fails it with a CancellationException. Nothing is interrupted. */
    override fun cancel(mayInterruptIfRunning: Boolean): Boolean = finish(Outcome(null, CancellationException())) || isCancelled()
    open fun obtrudeValue(value: T) { outcome.set(Outcome(value, null)); fireDependents() }
    open fun obtrudeException(ex: Throwable) { outcome.set(Outcome(null, ex)); fireDependents() }

    override fun isDone(): Boolean = outcome.get() != null
    override fun isCancelled(): Boolean = outcome.get()?.failure is CancellationException
    open fun isCompletedExceptionally(): Boolean = outcome.get()?.failure != null
    open fun getNumberOfDependents(): Int = generateSequence(dependents.get()) { it.next }.count()

    override fun get(): T! = get(FOREVER, TimeUnit.NANOSECONDS)
    override fun get(timeout: Long, unit: TimeUnit!): T! {
        val ending = awaitOutcome("CompletableFuture.get", unit.toNanos(timeout), true)
        val failure = ending.failure ?: return ending.value as T
        throw if (failure is CancellationException) failure else ExecutionException((failure as? CompletionException)?.cause ?: failure)
    }

    /** Blocks this thread until there is a result. A failure comes as a CompletionException. */
    open fun join(): T! {
        val ending = awaitOutcome("CompletableFuture.join", FOREVER, false)
        val failure = ending.failure ?: return ending.value as T
        throw if (failure is CancellationException) failure else wrapped(failure)
    }

    open fun getNow(valueIfAbsent: T?): T! = if (isDone()) join() else valueIfAbsent
    override fun toCompletableFuture(): CompletableFuture<T> = this
    open fun defaultExecutor(): Executor = asyncPool()
    open fun copy(): CompletableFuture<T> = firstOf<T>(this)
    open fun minimalCompletionStage(): CompletionStage<T> = copy()

    open fun completeAsync(supplier: Supplier<out T>): CompletableFuture<T> = completeAsync(supplier, asyncPool())
    open fun completeAsync(supplier: Supplier<out T>, executor: Executor): CompletableFuture<T> {
        executor.execute(AsyncSupply(this) { succeed(supplier.get()) })
        return this
    }

    /** Fails it with a TimeoutException unless it is done in time. */
    open fun orTimeout(timeout: Long, unit: TimeUnit): CompletableFuture<T> =
        unlessDoneWithin(timeout, unit, Runnable { completeExceptionally(TimeoutException()) })
    open fun completeOnTimeout(value: T, timeout: Long, unit: TimeUnit): CompletableFuture<T> =
        unlessDoneWithin(timeout, unit, Runnable { complete(value) })

    override fun toString(): String {
        val ending: Outcome? = outcome.get()
        val count = getNumberOfDependents()
        return super.toString() + when {
            ending == null -> if (count == 0) "[Not completed]" else "[Not completed, $count dependents]"
            ending.failure == null -> "[Completed normally]"
            else -> "[Completed exceptionally: ${ending.failure}]"
        }
    }

    private fun unlessDoneWithin(timeout: Long, unit: TimeUnit, action: Runnable): CompletableFuture<T> {
        if (!isDone()) {
            val timer = Delayer.after(timeout, unit, action)
            react { timer.cancel(false); null }
        }
        return this
    }

    private fun awaitOutcome(call: String, nanos: Long, interruptible: Boolean): Outcome {
        if (!isDone()) {
            val gate = Gate()
            val wake: (Outcome) -> CompletableFuture<*>? = { gate.open(); null }
            react(wake)
            try { compensated { gate.pass(call, nanos, interruptible) } } finally { if (!isDone()) forget(wake) }
            // As on the JVM, a thread that has waited helps to run the dependents.
            if (isDone()) fireDependents()
        }
        return outcome.get() ?: throw TimeoutException()
    }

    // These three complete it and leave its dependents for the caller to fire.
    internal fun succeed(value: T?) { outcome.compareAndSet(null, Outcome(value, null)) }
    private fun fail(failure: Throwable) { outcome.compareAndSet(null, Outcome(null, wrapped(failure))) }
    internal fun relay(ending: Outcome) { if (ending.failure == null) succeed(ending.value as T) else fail(ending.failure) }

    internal fun follow(stage: CompletionStage<*>) { stage.toCompletableFuture().react { relay(it); this } }
    private fun wrapped(failure: Throwable): Throwable = if (failure is CompletionException) failure else CompletionException(failure)
    private fun finish(ending: Outcome): Boolean = outcome.compareAndSet(null, ending).also { fireDependents() }
    private fun push(fire: (Outcome) -> CompletableFuture<*>?) { dependents.change(true) { Dependent(fire, it) } }
    private fun pop(): Dependent? = if (dependents.get() == null) null else dependents.change(false) { it?.next }

    private fun forget(fire: (Outcome) -> CompletableFuture<*>?) {
        dependents.change(true) { top ->
            val kept = generateSequence(top) { it.next }.filter { it.fire !== fire }.toList()
            kept.foldRight<Dependent, Dependent?>(null) { dependent, rest -> Dependent(dependent.fire, rest) }
        }
    }

    private fun react(fire: (Outcome) -> CompletableFuture<*>?) {
        val ending: Outcome? = outcome.get()
        if (ending != null) { fire(ending)?.fireDependents(); return }
        push(fire)
        if (isDone()) fireDependents()
    }

    /** In the JDK's order and with no recursion: a later future's dependents, but for its first, move to this stack. */
    private fun fireDependents() {
        var source: CompletableFuture<*> = this
        while (true) {
            val ending: Outcome? = source.outcome.get()
            val top = if (ending == null) null else source.pop()
            if (ending == null || top == null) {
                if (source === this) return
                source = this
            } else if (source !== this && top.next != null) {
                push { top.fire(ending) }
            } else {
                source = top.fire(ending) ?: this
            }
        }
    }

    private fun attempt(step: () -> Unit) { if (!isDone()) try { step() } catch (e: Throwable) { fail(e) } }

    private class AsyncSupply(private val future: CompletableFuture<*>, private val step: () -> Unit) : Runnable {
        override fun run() { future.attempt(step); future.fireDependents() }
    }

    /** Gives this future where the step has already run. */
    private fun perform(executor: Executor, step: () -> Unit): CompletableFuture<*>? {
        attempt(if (executor === AtOnce) step else { { executor.execute(AsyncSupply(this, step)) } })
        return if (isDone()) this else null
    }

    internal fun <U> onOutcome(executor: Executor, step: CompletableFuture<U>.(Outcome) -> Unit): CompletableFuture<U> {
        val next = CompletableFuture<U>()
        react { ending -> next.perform(executor) { next.step(ending) } }
        return next
    }

    /** A failure skips the step, and the executor too. */
    internal fun <U> onValue(executor: Executor, step: CompletableFuture<U>.(T) -> Unit): CompletableFuture<U> {
        val next = CompletableFuture<U>()
        react { ending ->
            if (ending.failure != null) next.relay(ending)
            next.perform(executor) { next.step(ending.value as T) }
        }
        return next
    }

    internal fun <U, V> onBoth(other: CompletionStage<out U>, executor: Executor, combine: (T, U) -> V): CompletableFuture<V> {
        val second = other.toCompletableFuture()
        return allOf(this, second).onValue<V>(executor) { succeed(combine(this@CompletableFuture.join(), second.join())) }
    }

    companion object {
        /** Runs [supplier] on the executor, which is the common pool unless one is given. */
        fun <U> supplyAsync(supplier: Supplier<U>): CompletableFuture<U> = supplyAsync<U>(supplier, asyncPool())
        fun <U> supplyAsync(supplier: Supplier<U>, executor: Executor): CompletableFuture<U> =
            CompletableFuture<U>().completeAsync(supplier, executor)
        fun runAsync(runnable: Runnable): CompletableFuture<Void!> = runAsync(runnable, asyncPool())
        fun runAsync(runnable: Runnable, executor: Executor): CompletableFuture<Void!> =
            supplyAsync<Void!>(Supplier<Void!> { runnable.run(); null }, executor)

        fun <U> completedFuture(value: U): CompletableFuture<U> = CompletableFuture<U>().also { it.complete(value) }
        fun <U> completedStage(value: U): CompletionStage<U> = completedFuture<U>(value)
        fun <U> failedFuture(ex: Throwable): CompletableFuture<U> = CompletableFuture<U>().also { it.completeExceptionally(ex) }
        fun <U> failedStage(ex: Throwable): CompletionStage<U> = failedFuture<U>(ex)

        /** A future that is done when all of these are. It fails as the first of them in this order does. */
        fun allOf(vararg cfs: CompletableFuture<*>): CompletableFuture<Void!> {
            val all = CompletableFuture<Void!>()
            val pending = java.util.concurrent.atomic.AtomicInteger(cfs.size)
            if (cfs.isEmpty()) all.succeed(null)
            for (future in cfs) future.react {
                if (pending.decrementAndGet() == 0) {
                    for (each in cfs) if (each.isCompletedExceptionally()) all.relay(each.outcome.get()!!)
                    all.succeed(null)
                }
                all
            }
            return all
        }

        /** A future that ends as the first of these to end does. */
        fun anyOf(vararg cfs: CompletableFuture<*>): CompletableFuture<Any!> = firstOf<Any!>(*cfs)

        fun delayedExecutor(delay: Long, unit: TimeUnit, executor: Executor = asyncPool()): Executor =
            Executor { task -> Delayer.after(delay, unit, Runnable { executor.execute(task) }) }
    }
}
