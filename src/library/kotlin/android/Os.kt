package android.os

import kotlinx.coroutines.DisposableHandle
import kotlinx.coroutines.EventLoop
import kotlinx.coroutines.hexAddress

/** The messages of one looper, in order of due time and then of posting. */
internal class MessageQueue(val looper: Looper) : EventLoop() {
    external fun attachTo(thread: Thread)
    /** Null once it has quit. */
    external fun post(task: Runnable, delayMillis: Long): DisposableHandle?
    external fun loop()
    external fun quit(safely: Boolean)
}

private external val mainThread: Thread?
private external val currentMessageQueue: MessageQueue?

/** Made on first use, from when on `main` stays alive to run it. */
private val looperOfMain: Looper = Looper(mainThread ?: Thread.currentThread())

/** Runs the messages that are posted to one thread. */
class Looper internal constructor(val thread: Thread) {
    internal val queue: MessageQueue = MessageQueue(this).also { it.attachTo(thread) }

    fun isCurrentThread(): Boolean = thread === Thread.currentThread()
    fun quit(): Unit = quit(false)
    fun quitSafely(): Unit = quit(true)

    private fun quit(safely: Boolean) {
        check(thread !== mainThread) { "Main thread not allowed to quit." }
        queue.quit(safely)
    }

    override fun toString(): String = "Looper (${thread.name}, tid ${thread.id}) {$hexAddress}"

    external companion object {
        /** The looper of the thread `main`. */
        fun getMainLooper(): Looper = looperOfMain
        /** This thread's looper, if it has one. */
        fun myLooper(): Looper? = if (Thread.currentThread() === mainThread) looperOfMain else currentMessageQueue?.looper

        fun prepare() {
            if (myLooper() != null) throw RuntimeException("Only one Looper may be created per thread")
            Looper(Thread.currentThread())
        }

        fun loop(): Unit = (myLooper() ?: throw RuntimeException("No Looper; Looper.prepare() wasn't called on this thread.")).queue.loop()
    }
}

/** Posts work to a looper's thread. */
open class Handler(val looper: Looper) {
    private val pending: MutableSet<Posted> = HashSet()

    private inner class Posted(val task: Runnable) : Runnable {
        var timer: DisposableHandle? = null
        override fun run() {
            if (synchronized(pending) { pending.remove(this) }) task.run()
        }
    }

    /** Runs [r] on the looper's thread, after what is queued there. */
    fun post(r: Runnable): Boolean = postDelayed(r, 0L)

    fun postDelayed(r: Runnable, delayMillis: Long): Boolean {
        val posted = Posted(r)
        synchronized(pending) { pending.add(posted) }
        posted.timer = looper.queue.post(posted, delayMillis)
        return posted.timer != null
    }

    fun hasCallbacks(r: Runnable): Boolean = synchronized(pending) { pending.any { it.task === r } }
    fun removeCallbacks(r: Runnable): Unit = removeAll { it === r }

    /** With null, removes all that this handler has posted. Nothing here is posted with any other token. */
    fun removeCallbacksAndMessages(token: Any?): Unit = removeAll { token == null }

    private fun removeAll(matches: (Runnable) -> Boolean): Unit = synchronized(pending) {
        for (posted in pending.filter { matches(it.task) }) {
            pending.remove(posted)
            posted.timer?.dispose()
        }
    }

    override fun toString(): String = "Handler (${javaClass.name}) {$hexAddress}"
}

/** A thread that runs a looper. */
open class HandlerThread(name: String) : Thread(name) {
    private val prepared: java.util.concurrent.CountDownLatch = java.util.concurrent.CountDownLatch(1)
    private var own: Looper? = null

    override fun run() {
        Looper.prepare()
        own = Looper.myLooper()
        prepared.countDown()
        Looper.loop()
    }

    fun getLooper(): Looper! {
        if (isAlive) prepared.await()
        return own
    }

    fun quit(): Boolean = getLooper()?.quit() != null
    fun quitSafely(): Boolean = getLooper()?.quitSafely() != null
}

class SystemClock private constructor() {
    external companion object {
        fun uptimeMillis(): Long = System.nanoTime() / 1_000_000L
        fun elapsedRealtime(): Long = uptimeMillis()
        fun sleep(ms: Long): Unit = Thread.sleep(ms)
    }
}
