package kotlinx.coroutines.flow.internal

/** The operator that the trace credits with a coroutine. The snippet applied it long before that is created. */
internal class Origin(private val operator: String) {
    private val line: Int = snippetLine()

    fun claimNextCoroutine(): Unit = nameNextCoroutine(operator, line)
}

/** For the next coroutine that this thread creates. With [line] 0, it keeps the line and variable of the call in progress. */
internal external fun nameNextCoroutine(builder: String, line: Int = 0)

private external fun snippetLine(): Int
