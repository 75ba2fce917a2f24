package java.util.concurrent

import java.util.function.BiConsumer
import java.util.function.BiFunction
import java.util.function.Consumer
import java.util.function.Function

/**
 * A step of an asynchronous computation, to which further steps can be attached. A step runs on the thread that
 * completes the one before it, or at once if that has happened; an `Async` step runs on an executor.
 */
interface CompletionStage<T> {
    fun toCompletableFuture(): CompletableFuture<T>

    /** A future of what [fn] makes of this result. */
    fun <U> thenApply(fn: Function<in T, out U>): CompletableFuture<U> = thenApplyAsync<U>(fn, AtOnce)
    fun <U> thenApplyAsync(fn: Function<in T, out U>): CompletableFuture<U> = thenApplyAsync<U>(fn, asyncPool())
    fun <U> thenApplyAsync(fn: Function<in T, out U>, executor: Executor): CompletableFuture<U> =
        toCompletableFuture().onValue<U>(executor) { succeed(fn.apply(it)) }

    fun thenAccept(action: Consumer<in T>): CompletableFuture<Void!> = thenAcceptAsync(action, AtOnce)
    fun thenAcceptAsync(action: Consumer<in T>): CompletableFuture<Void!> = thenAcceptAsync(action, asyncPool())
    fun thenAcceptAsync(action: Consumer<in T>, executor: Executor): CompletableFuture<Void!> =
        toCompletableFuture().onValue<Void!>(executor) { action.accept(it); succeed(null) }

    fun thenRun(action: Runnable): CompletableFuture<Void!> = thenRunAsync(action, AtOnce)
    fun thenRunAsync(action: Runnable): CompletableFuture<Void!> = thenRunAsync(action, asyncPool())
    fun thenRunAsync(action: Runnable, executor: Executor): CompletableFuture<Void!> =
        thenAcceptAsync(Consumer<T> { action.run() }, executor)

    /** A future of the result of the stage that [fn] starts. */
    fun <U> thenCompose(fn: Function<in T, out CompletionStage<U>>): CompletableFuture<U> = thenComposeAsync<U>(fn, AtOnce)
    fun <U> thenComposeAsync(fn: Function<in T, out CompletionStage<U>>): CompletableFuture<U> =
        thenComposeAsync<U>(fn, asyncPool())
    fun <U> thenComposeAsync(fn: Function<in T, out CompletionStage<U>>, executor: Executor): CompletableFuture<U> =
        toCompletableFuture().onValue<U>(executor) { follow(fn.apply(it)) }

    /** A future of what [fn] makes of both results. */
    fun <U, V> thenCombine(other: CompletionStage<out U>, fn: BiFunction<in T, in U, out V>): CompletableFuture<V> =
        thenCombineAsync<U, V>(other, fn, AtOnce)
    fun <U, V> thenCombineAsync(other: CompletionStage<out U>, fn: BiFunction<in T, in U, out V>): CompletableFuture<V> =
        thenCombineAsync<U, V>(other, fn, asyncPool())
    fun <U, V> thenCombineAsync(
        other: CompletionStage<out U>, fn: BiFunction<in T, in U, out V>, executor: Executor,
    ): CompletableFuture<V> = toCompletableFuture().onBoth<U, V>(other, executor) { a, b -> fn.apply(a, b) }

    fun <U> thenAcceptBoth(other: CompletionStage<out U>, action: BiConsumer<in T, in U>): CompletableFuture<Void!> =
        thenAcceptBothAsync<U>(other, action, AtOnce)
    fun <U> thenAcceptBothAsync(other: CompletionStage<out U>, action: BiConsumer<in T, in U>): CompletableFuture<Void!> =
        thenAcceptBothAsync<U>(other, action, asyncPool())
    fun <U> thenAcceptBothAsync(
        other: CompletionStage<out U>, action: BiConsumer<in T, in U>, executor: Executor,
    ): CompletableFuture<Void!> = toCompletableFuture().onBoth<U, Void!>(other, executor) { a, b -> action.accept(a, b); null }

    fun runAfterBoth(other: CompletionStage<*>, action: Runnable): CompletableFuture<Void!> = runAfterBothAsync(other, action, AtOnce)
    fun runAfterBothAsync(other: CompletionStage<*>, action: Runnable): CompletableFuture<Void!> =
        runAfterBothAsync(other, action, asyncPool())
    fun runAfterBothAsync(other: CompletionStage<*>, action: Runnable, executor: Executor): CompletableFuture<Void!> =
        toCompletableFuture().onBoth<Any?, Void!>(other, executor) { _, _ -> action.run(); null }

    fun <U> applyToEither(other: CompletionStage<out T>, fn: Function<in T, U>): CompletableFuture<U> =
        applyToEitherAsync<U>(other, fn, AtOnce)
    fun <U> applyToEitherAsync(other: CompletionStage<out T>, fn: Function<in T, U>): CompletableFuture<U> =
        applyToEitherAsync<U>(other, fn, asyncPool())
    fun <U> applyToEitherAsync(other: CompletionStage<out T>, fn: Function<in T, U>, executor: Executor): CompletableFuture<U> =
        firstOf<T>(this, other).thenApplyAsync<U>(fn, executor)

    fun acceptEither(other: CompletionStage<out T>, action: Consumer<in T>): CompletableFuture<Void!> =
        acceptEitherAsync(other, action, AtOnce)
    fun acceptEitherAsync(other: CompletionStage<out T>, action: Consumer<in T>): CompletableFuture<Void!> =
        acceptEitherAsync(other, action, asyncPool())
    fun acceptEitherAsync(other: CompletionStage<out T>, action: Consumer<in T>, executor: Executor): CompletableFuture<Void!> =
        firstOf<T>(this, other).thenAcceptAsync(action, executor)

    fun runAfterEither(other: CompletionStage<*>, action: Runnable): CompletableFuture<Void!> = runAfterEitherAsync(other, action, AtOnce)
    fun runAfterEitherAsync(other: CompletionStage<*>, action: Runnable): CompletableFuture<Void!> =
        runAfterEitherAsync(other, action, asyncPool())
    fun runAfterEitherAsync(other: CompletionStage<*>, action: Runnable, executor: Executor): CompletableFuture<Void!> =
        firstOf<Any?>(this, other).thenRunAsync(action, executor)

    /** A future of what [fn] makes of this result or this failure. */
    fun <U> handle(fn: BiFunction<in T!, Throwable!, out U>): CompletableFuture<U> = handleAsync<U>(fn, AtOnce)
    fun <U> handleAsync(fn: BiFunction<in T!, Throwable!, out U>): CompletableFuture<U> =
        handleAsync<U>(fn, asyncPool())
    fun <U> handleAsync(fn: BiFunction<in T!, Throwable!, out U>, executor: Executor): CompletableFuture<U> =
        toCompletableFuture().onOutcome<U>(executor) { succeed(fn.apply(it.value as T, it.failure)) }

    /** Calls [action] with this result or this failure, and passes that on. */
    fun whenComplete(action: BiConsumer<in T!, in Throwable!>): CompletableFuture<T> = whenCompleteAsync(action, AtOnce)
    fun whenCompleteAsync(action: BiConsumer<in T!, in Throwable!>): CompletableFuture<T> =
        whenCompleteAsync(action, asyncPool())
    fun whenCompleteAsync(action: BiConsumer<in T!, in Throwable!>, executor: Executor): CompletableFuture<T> =
        toCompletableFuture().onOutcome<T>(executor) {
            try { action.accept(it.value as T, it.failure) } catch (e: Throwable) { (it.failure ?: throw e).addSuppressed(e) }
            relay(it)
        }

    /** A future of this result, or else of what [fn] makes of the failure. */
    fun exceptionally(fn: Function<Throwable!, out T>): CompletableFuture<T> = exceptionallyAsync(fn, AtOnce)
    fun exceptionallyAsync(fn: Function<Throwable!, out T>): CompletableFuture<T> = exceptionallyAsync(fn, asyncPool())
    fun exceptionallyAsync(fn: Function<Throwable!, out T>, executor: Executor): CompletableFuture<T> =
        toCompletableFuture().onOutcome<T>(executor) { if (it.failure == null) relay(it) else succeed(fn.apply(it.failure)) }

    fun exceptionallyCompose(fn: Function<Throwable!, out CompletionStage<T>>): CompletableFuture<T> = exceptionallyComposeAsync(fn, AtOnce)
    fun exceptionallyComposeAsync(fn: Function<Throwable!, out CompletionStage<T>>): CompletableFuture<T> =
        exceptionallyComposeAsync(fn, asyncPool())
    fun exceptionallyComposeAsync(fn: Function<Throwable!, out CompletionStage<T>>, executor: Executor): CompletableFuture<T> =
        toCompletableFuture().onOutcome<T>(executor) { if (it.failure == null) relay(it) else follow(fn.apply(it.failure)) }
}
