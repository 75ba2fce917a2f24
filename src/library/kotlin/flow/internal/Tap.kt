package kotlinx.coroutines.flow.internal

import kotlinx.coroutines.flow.FlowCollector

/** How the trace knows the snippet's call that is building a flow; [UNTRACED] if there is no trace. */
internal external fun currentOperator(): Int

internal const val UNTRACED: Int = 0

/** This collector, or one that first shows the trace each value as that operator's. */
internal external fun <T> FlowCollector<T>.tapped(operator: Int): FlowCollector<T>

internal class Tap<T> : FlowCollector<T> {
    external override suspend fun emit(value: T)
}
