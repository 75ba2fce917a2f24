package kotlin.jvm

import kotlin.reflect.KClass

/** The Java class of this value at run time. */
val <T : Any> T.javaClass: Class<T> get() = javaClassOf<T>(this::class)
val <T : Any> KClass<T>.java: Class<T> get() = javaClassOf<T>(this)
val <T : Any> KClass<T>.javaObjectType: Class<T> get() = javaClassOf<T>(this)
val <T : Any> Class<T>.kotlin: KClass<T> get() = (if (isPrimitive()) parent() else this).kotlinClass() as KClass<T>
val <T : Any> KClass<T>.javaPrimitiveType: Class<T>?
    get() = listOf<Class<*>>(Boolean::class.java, Char::class.java, Byte::class.java, Short::class.java, Int::class.java, Long::class.java, Float::class.java, Double::class.java)
        .find { it.parent() == java } as Class<T>?
internal external fun <T> javaClassOf(type: KClass<*>): Class<T>
