package kotlin.time

import java.util.concurrent.TimeUnit

fun DurationUnit.toTimeUnit(): TimeUnit = TimeUnit.values()[ordinal]
fun TimeUnit.toDurationUnit(): DurationUnit = DurationUnit.values()[ordinal]
