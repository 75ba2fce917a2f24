package java.util

import coroscope.internal.*
import java.util.concurrent.Appointment
import java.util.concurrent.DelayQueue
import java.util.concurrent.TimeUnit
import java.util.concurrent.atomic.AtomicBoolean
import java.util.concurrent.atomic.AtomicInteger

/** Something for a Timer to run. */
abstract class TimerTask : Runnable {
    internal val isUsed: AtomicBoolean = AtomicBoolean()
    /** Whether it will run again. */
    internal val isPending: AtomicBoolean = AtomicBoolean()
    internal var agenda: DelayQueue<*>? = null
    internal var lastDue: Long = 0L

    /** Whether this kept it from running again. */
    open fun cancel(): Boolean {
        isUsed.set(true)
        val wasPending = isPending.getAndSet(false)
        agenda?.noteCancellation()
        return wasPending
    }

    open fun scheduledExecutionTime(): Long = System.currentTimeMillis() - (runTime() - lastDue) / 1_000_000L
}

/** [period] is positive for a fixed rate, negative for a fixed delay, and 0 for a task that runs once. */
private class Booking(val task: TimerTask, override val due: Long, val period: Long, override val ticket: Long) : Appointment {
    override fun isCalledOff(): Boolean = !task.isPending.get()
}

private class TimerThread(name: String) : Thread(name) {
    val agenda: DelayQueue<Booking> = DelayQueue<Booking>()
    var isOver: Boolean = false

    override fun run() {
        try {
            while (!isOver) {
                val booking = try { agenda.dequeue(IDLE, FOREVER) } catch (e: InterruptedException) { null }
                if (booking != null && !isOver) keep(booking)
            }
        } finally {
            isOver = true
            agenda.clear()
        }
    }

    private fun keep(booking: Booking) {
        val task = booking.task
        val period = booking.period
        if (!task.isPending.compareAndSet(true, period != 0L)) return
        if (period != 0L) agenda.offer(Booking(task, if (period > 0L) booking.due + period else timeAfter(-period), period, booking.ticket))
        task.lastDue = booking.due
        task.run()
    }
}

/** One thread that runs tasks when they are due. Unless it is a daemon, it keeps the program alive until `cancel`. */
open class Timer(name: String, isDaemon: Boolean = false) {
    private val thread: TimerThread = TimerThread(name)

    init { thread.setDaemon(isDaemon); thread.start() }

    constructor(isDaemon: Boolean = false) : this("Timer-${timers.getAndIncrement()}", isDaemon)

    open fun schedule(task: TimerTask, delay: Long) { book(task, delay, 0L) }
    open fun schedule(task: TimerTask, delay: Long, period: Long) { book(task, delay, -periodOf(period)) }
    open fun scheduleAtFixedRate(task: TimerTask, delay: Long, period: Long) { book(task, delay, periodOf(period)) }
    open fun schedule(task: TimerTask, time: Date) { schedule(task, delayUntil(time)) }
    open fun schedule(task: TimerTask, firstTime: Date, period: Long) { schedule(task, delayUntil(firstTime), period) }
    open fun scheduleAtFixedRate(task: TimerTask, firstTime: Date, period: Long) { scheduleAtFixedRate(task, delayUntil(firstTime), period) }
    open fun purge(): Int = thread.agenda.count { it.isCalledOff() && thread.agenda.delete(it) }

    open fun cancel() {
        thread.isOver = true
        // A booking that is due at once wakes the thread, with no interrupt for a task to see.
        thread.agenda.offer(Booking(kotlin.concurrent.timerTask {}, 0L, 0L, 0L))
    }

    private fun delayUntil(time: Date): Long = maxOf(0L, time.getTime() - System.currentTimeMillis())

    private fun periodOf(millis: Long): Long {
        require(millis > 0L) { "Non-positive period." }
        return minOf(TimeUnit.MILLISECONDS.toNanos(millis), FOREVER / 2)
    }

    private fun book(task: TimerTask, delay: Long, period: Long) {
        require(delay >= 0L) { "Negative delay." }
        check(!thread.isOver) { "Timer already cancelled." }
        check(!task.isUsed.getAndSet(true)) { "Task already scheduled or cancelled" }
        task.agenda = thread.agenda
        task.isPending.set(true)
        thread.agenda.offer(Booking(task, timeAfter(TimeUnit.MILLISECONDS.toNanos(delay)), period, thread.agenda.nextTicket()))
    }

    private companion object {
        val timers: AtomicInteger = AtomicInteger()
    }
}
