package androidx.lifecycle

import kotlinx.coroutines.*

private fun newScope(): CoroutineScope = CoroutineScope(SupervisorJob() + Dispatchers.Main.immediate)

/** The scope of the one screen that a snippet stands for: a SupervisorJob on Dispatchers.Main.immediate. */
val lifecycleScope: CoroutineScope = newScope()

/** Holds a screen's state and its coroutines. */
abstract class ViewModel {
    internal val scope: CoroutineScope by lazy { newScope() }
    protected open fun onCleared() {}
}

/** This view model's scope: a SupervisorJob on Dispatchers.Main.immediate. */
val ViewModel.viewModelScope: CoroutineScope get() = scope
