package kotlinx.coroutines

/** Marks API that is easy to misuse. */
@RequiresOptIn(level = RequiresOptIn.Level.WARNING)
annotation class DelicateCoroutinesApi

@RequiresOptIn(level = RequiresOptIn.Level.WARNING)
annotation class ExperimentalCoroutinesApi

@RequiresOptIn(level = RequiresOptIn.Level.WARNING)
annotation class FlowPreview

@RequiresOptIn(level = RequiresOptIn.Level.WARNING)
annotation class ObsoleteCoroutinesApi

@RequiresOptIn(level = RequiresOptIn.Level.ERROR)
annotation class InternalCoroutinesApi

@RequiresOptIn(level = RequiresOptIn.Level.WARNING)
annotation class ExperimentalForInheritanceCoroutinesApi

@RequiresOptIn(level = RequiresOptIn.Level.WARNING)
annotation class InternalForInheritanceCoroutinesApi
