package android.util

/** Prints in logcat's tag format: `D/tag: message`. */
class Log private constructor() {
    external companion object {
        fun v(tag: String?, msg: String, tr: Throwable? = null): Int = line('V', tag, msg, tr)
        fun d(tag: String?, msg: String, tr: Throwable? = null): Int = line('D', tag, msg, tr)
        fun i(tag: String?, msg: String, tr: Throwable? = null): Int = line('I', tag, msg, tr)
        fun w(tag: String?, msg: String, tr: Throwable? = null): Int = line('W', tag, msg, tr)
        fun e(tag: String?, msg: String, tr: Throwable? = null): Int = line('E', tag, msg, tr)
        fun getStackTraceString(tr: Throwable?): String = tr?.stackTraceToString() ?: ""

        private fun line(level: Char, tag: String?, msg: String, tr: Throwable?): Int {
            print("$level/$tag: $msg\n${getStackTraceString(tr)}")
            return 0
        }
    }
}
