package java.lang

fun interface Runnable { fun run() }
fun interface AutoCloseable { fun close() }

interface Appendable {
    fun append(value: CharSequence?): Appendable
    fun append(value: Char): Appendable
    fun append(value: CharSequence?, startIndex: Int, endIndex: Int): Appendable = append((value ?: "null").subSequence(startIndex, endIndex))
}

external object System {
    val out: java.io.PrintStream get() = Streams.out
    val err: java.io.PrintStream get() = Streams.err
    /** Milliseconds since 1970; virtual in a simulated run. */
    external fun currentTimeMillis(): Long
    /** Nanoseconds since some fixed moment; virtual in a simulated run. */
    external fun nanoTime(): Long
    external fun identityHashCode(value: Any?): Int
    external fun arraycopy(source: Any, sourceIndex: Int, destination: Any, destinationIndex: Int, length: Int)
    fun exit(status: Int) { kotlin.system.exitProcess(status) }
    fun lineSeparator(): String = "\n"
    external fun gc()
    fun getenv(name: String): String! = null
    fun getProperty(key: String): String! = Properties.values[key]
    fun getProperty(key: String, default: String?): String! = Properties.values[key] ?: default
    fun setProperty(key: String, value: String): String! {
        if (key == kotlinx.coroutines.DEBUG_PROPERTY_NAME) setDebugging(value == "on" || value == "")
        if (key == kotlinx.coroutines.IO_PARALLELISM_PROPERTY_NAME) setIoParallelism(value.toInt())
        return Properties.values.put(key, value)
    }
    private external fun setDebugging(isOn: Boolean)
    private external fun setIoParallelism(threads: Int)
    fun clearProperty(key: String): String! = Properties.values.remove(key)
}

private object Streams {
    val out: java.io.PrintStream = java.io.PrintStream(false)
    val err: java.io.PrintStream = java.io.PrintStream(true)
}

private object Properties {
    val values: HashMap<String, String> = hashMapOf("line.separator" to "\n", "file.separator" to "/", "java.version" to "17")
}

class Runtime private constructor() {
    external fun availableProcessors(): Int
    external fun maxMemory(): Long
    fun totalMemory(): Long = maxMemory()
    external fun freeMemory(): Long
    fun gc() { System.gc() }
    fun exit(status: Int) { System.exit(status) }
    fun halt(status: Int) { kotlin.system.haltProcess(status) }
    /** Has that thread started when the program ends. */
    fun addShutdownHook(hook: Thread) {
        require(!hook.isAlive()) { "Hook already running" }
        require(!coroscope.internal.setShutdownHook(hook, true)) { "Hook previously registered" }
    }
    fun removeShutdownHook(hook: Thread): Boolean = coroscope.internal.setShutdownHook(hook, false)

    companion object {
        private val current: Runtime = Runtime()
        fun getRuntime(): Runtime = current
    }
}

class Void private constructor()

private val primitiveNames: List<String> get() = "boolean char byte short int long float double".split(' ')

class Class<T> private constructor() {
    external fun getName(): String
    fun getSimpleName(): String {
        val own = kotlinClass().simpleName ?: return ""
        val name = getTypeName()
        // A library class may have another name on the JVM, as Int has.
        return if (name.endsWith(own) && !name.startsWith("java.")) own else name.substringAfterLast('.').substringAfterLast('$')
    }
    fun getCanonicalName(): String! = if (kotlinClass().qualifiedName == null) null else getTypeName().replace('$', '.')
    fun getTypeName(): String {
        val element = getName().trimStart('[')
        val depth = getName().length - element.length
        if (depth == 0) return element
        return (if (element.length > 1) element.substring(1, element.length - 1) else primitiveNames["ZCBSIJFD".indexOf(element)]) + "[]".repeat(depth)
    }
    fun isPrimitive(): Boolean = getName() in primitiveNames
    fun isArray(): Boolean = getName()[0] == '['
    fun isInterface(): Boolean = parent() == null && this != Any::class.java
    @Native("Class.getSuperclass") internal external fun parent(): Class<in T>!
    fun getSuperclass(): Class<in T>! = if (isPrimitive()) null else if (isArray()) Any::class.java as Class<in T> else parent()
    fun isInstance(value: Any?): Boolean = kotlinClass().isInstance(value)
    fun isAssignableFrom(other: Class<*>): Boolean = if (other.isPrimitive()) other == this else isAbove(other)
    @Native("Class.isAssignableFrom") private external fun isAbove(other: Class<*>): Boolean
    fun cast(value: Any?): T = if (value == null || isInstance(value)) value as T else throw ClassCastException("Cannot cast ${value.javaClass.name} to ${getName()}")
    internal external fun kotlinClass(): kotlin.reflect.KClass<*>
    external override fun toString(): String
}
