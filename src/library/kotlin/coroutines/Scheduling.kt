package kotlinx.coroutines.scheduling

import java.util.concurrent.Executor
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.internal.*

internal abstract class SchedulerCoroutineDispatcher : ExecutorCoroutineDispatcher(), Executor {
    override val executor: Executor get() = this
    override fun execute(command: Runnable): Unit = dispatch(EmptyCoroutineContext, command)
    @Native("CoroutineDispatcher.dispatch") external override fun dispatch(context: CoroutineContext, block: Runnable)
}

internal external object DefaultScheduler : SchedulerCoroutineDispatcher() {
    override fun limitedParallelism(parallelism: Int, name: String?): CoroutineDispatcher =
        if (parallelism >= corePoolSize) limitedAlready(parallelism, name) else super.limitedParallelism(parallelism, name)
    override fun close(): Unit = throw UnsupportedOperationException("Dispatchers.Default cannot be closed")
    override fun toString(): String = "Dispatchers.Default"
}

internal external object DefaultIoScheduler : SchedulerCoroutineDispatcher() {
    override fun limitedParallelism(parallelism: Int, name: String?): CoroutineDispatcher = UnlimitedIoScheduler.limitedParallelism(parallelism, name)
    override fun close(): Unit = throw IllegalStateException("Cannot be invoked on Dispatchers.IO")
    override fun toString(): String = "Dispatchers.IO"
}

internal external object UnlimitedIoScheduler : CoroutineDispatcher() {
    @Native("CoroutineDispatcher.dispatch") external override fun dispatch(context: CoroutineContext, block: Runnable)
    override fun toString(): String = "Dispatchers.IO"
}

internal class CoroutineScheduler {
    class Worker : Thread() {
        @Native("CoroutineScheduler.Worker.run") external override fun run()
    }
}

internal class WorkQueue

internal class TaskImpl

private external val corePoolSize: Int
