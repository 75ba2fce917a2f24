package java.nio.charset

/** UTF-8 is the only one. */
class Charset internal constructor() { override fun toString(): String = "UTF-8" }
