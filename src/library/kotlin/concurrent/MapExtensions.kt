package kotlin.collections

import java.util.concurrent.ConcurrentMap

/** The key's value, which is put there if it has none. Racing threads may all call [defaultValue]; one result wins. */
inline fun <K, V> ConcurrentMap<K, V>.getOrPut(key: K, defaultValue: () -> V): V {
    val present = get(key)
    if (present != null) return present
    val made = defaultValue()
    return putIfAbsent(key, made) ?: made
}
