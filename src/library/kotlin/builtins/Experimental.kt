package kotlin.experimental

@RequiresOptIn
annotation class ExperimentalTypeInference
