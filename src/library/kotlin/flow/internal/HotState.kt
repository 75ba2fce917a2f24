package kotlinx.coroutines.flow.internal

import kotlinx.coroutines.DisposableHandle

internal class Subscriber

internal class SharedBuffer : DisposableHandle {
    /** [overflow] is the ordinal of a BufferOverflow. */
    external constructor(replay: Int, capacity: Int, overflow: Int)

    external fun tryEmit(value: Any?): Boolean
    external suspend fun emit(value: Any?)
    /** Called when a waiting emitter is cancelled. */
    external override fun dispose()
    external fun replayed(): Array<Any?>
    external fun resetReplay()
    external fun counts(): SharedBuffer
    external fun subscribe(): Subscriber
    external fun unsubscribe(subscriber: Subscriber)
    /** Its next value, or the subscriber itself if there is none yet. */
    external fun take(subscriber: Subscriber): Any?
    external suspend fun awaitValue(subscriber: Subscriber)
}

internal class StateCell {
    external constructor(value: Any?)

    external val value: Any?
    external fun set(value: Any?): Boolean
    external fun compareAndSet(expected: Any?, value: Any?): Boolean
    external fun counts(): SharedBuffer
    external fun subscribe(): Subscriber
    external fun unsubscribe(subscriber: Subscriber)
    external suspend fun awaitChange(subscriber: Subscriber)
}
