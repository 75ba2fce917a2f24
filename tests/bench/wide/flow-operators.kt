import kotlinx.coroutines.*
import kotlinx.coroutines.flow.*

const val SIZE = 200_000

data class Reading(val sensor: Int, val value: Double)

fun readings() = (1..SIZE).asFlow().map { Reading(it % 16, it * 37 % 1000 / 10.0) }

fun main() = runBlocking {
    var seen = 0
    val peaks = readings()
        .onEach { seen++ }
        .filterNot { it.sensor == 7 }
        .transform { reading ->
            emit(reading.value)
            if (reading.value > 90) emit(0.0)
        }
        .scan(0.0) { average, value -> average * 0.75 + value * 0.25 }
        .map { it.toInt() }
        .distinctUntilChanged()
        .drop(10)
        .chunked(50)
        .map { it.max() }
        .catch { emit(-1) }
        .toList()
    println("$seen readings, ${peaks.size} windows, sum of peaks ${peaks.sum()}")
}
