package kotlin

import kotlin.reflect.KClass

/** What every annotation class is. */
interface Annotation

/** Names the Rust function behind an `external` declaration. */
internal annotation class Native(val key: String)

/** Gives a class the name that it has on the JVM. */
internal annotation class JvmClass(val name: String)

/** Lets an overload be chosen only when no other fits. */
internal annotation class LowPriorityInOverloadResolution

/** Forbids a call that compares values of unrelated types. */
internal annotation class OnlyInputTypes

/** Marks a declaration that should no longer be used. */
annotation class Deprecated(
    val message: String,
    val replaceWith: ReplaceWith = ReplaceWith(""),
    val level: DeprecationLevel = DeprecationLevel.WARNING,
)

annotation class ReplaceWith(val expression: String, vararg val imports: String)

enum class DeprecationLevel { WARNING, ERROR, HIDDEN }

/** Silences the named warnings. */
annotation class Suppress(vararg val names: String)

/** Accepts the use of API that is marked with one of these annotations. */
annotation class OptIn(vararg val markerClass: KClass<out Annotation>)

/** Makes an annotation a marker of API that needs an opt-in. */
annotation class RequiresOptIn(val message: String = "", val level: Level = Level.ERROR) {
    enum class Level { WARNING, ERROR }
}

annotation class SubclassOptInRequired(vararg val markerClass: KClass<out Annotation>)

/** Makes an annotation hide the outer one of two implicit receivers that both carry it. */
annotation class DslMarker

/** Lets the result of a lambda choose among overloads. */
annotation class OverloadResolutionByLambdaReturnType

annotation class BuilderInference
annotation class PublishedApi
annotation class UnsafeVariance
annotation class ConsistentCopyVisibility
annotation class SinceKotlin(val version: String)

@RequiresOptIn
annotation class ExperimentalStdlibApi

@RequiresOptIn(level = RequiresOptIn.Level.WARNING)
annotation class ExperimentalUnsignedTypes
