package kotlin.jvm

import kotlin.reflect.KClass

/** The Java class of this value at run time. */
val <T : Any> T.javaClass: Class<T> get() = javaClassOf<T>(this::class)
val <T : Any> KClass<T>.java: Class<T> get() = javaClassOf<T>(this)
val <T : Any> KClass<T>.javaObjectType: Class<T> get() = javaClassOf<T>(this)
val <T : Any> Class<T>.kotlin: KClass<T> get() = kotlinClass() as KClass<T>
private external fun <T> javaClassOf(type: KClass<*>): Class<T>
