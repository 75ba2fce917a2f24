package kotlin.text

/** Each option is the inline flag that means the same, with `L` for a literal pattern. */
enum class RegexOption(internal val flags: String) { IGNORE_CASE("iu"), MULTILINE("m"), LITERAL("L"), UNIX_LINES("d"), COMMENTS("x"), DOT_MATCHES_ALL("s") }

/** A regular expression, in the syntax of java.util.regex. */
class Regex(val pattern: String, val options: Set<RegexOption>) {
    private val flags: String = if (options.isEmpty()) "" else options.joinToString("") { it.flags }
    private val groupNames: Array<String?> = compile(pattern, flags)
    constructor(pattern: String) : this(pattern, emptySet<RegexOption>())
    constructor(pattern: String, option: RegexOption) : this(pattern, setOf(option))

    private external fun compile(pattern: String, flags: String): Array<String?>
    /** The start and end of each group, -1 for one that took no part; null for no match. */
    private external fun search(pattern: String, flags: String, text: String, from: Int, onlyThere: Boolean, toTheEnd: Boolean): Array<Int>?
    private fun match(input: CharSequence, from: Int, onlyThere: Boolean, toTheEnd: Boolean): MatchResult? {
        if (from < 0 || from > input.length) throw IndexOutOfBoundsException(if (onlyThere) "start" else "Illegal start index")
        val text = input.toString()
        return MatchResult(this, text, search(pattern, flags, text, from, onlyThere, toTheEnd) ?: return null)
    }
    internal fun groupNamed(name: String): Int { val index = groupNames.indexOf(name); require(index >= 0) { "No group with name <$name>" }; return index }

    infix fun matches(input: CharSequence): Boolean = matchEntire(input) != null
    fun containsMatchIn(input: CharSequence): Boolean = find(input) != null
    fun matchEntire(input: CharSequence): MatchResult? = match(input, 0, true, true)
    fun matchAt(input: CharSequence, index: Int): MatchResult? = match(input, index, true, false)
    fun matchesAt(input: CharSequence, index: Int): Boolean = matchAt(input, index) != null
    fun find(input: CharSequence, startIndex: Int = 0): MatchResult? = match(input, startIndex, false, false)
    fun findAll(input: CharSequence, startIndex: Int = 0): Sequence<MatchResult> {
        if (startIndex < 0 || startIndex > input.length) throw IndexOutOfBoundsException("Start index out of bounds: $startIndex, input length: ${input.length}")
        return generateSequence<MatchResult>(find(input, startIndex)) { it.next() }
    }
    fun replace(input: CharSequence, replacement: String): String =
        if ('$' in replacement || '\\' in replacement) replace(input) { it.expand(replacement) } else replace(input) { replacement }
    fun replaceFirst(input: CharSequence, replacement: String): String { val match = find(input) ?: return input.toString(); return input.replaceRange(match.range, match.expand(replacement)) }
    fun replace(input: CharSequence, transform: (MatchResult) -> CharSequence): String {
        val text = StringBuilder()
        var done = 0
        for (match in findAll(input)) { text.append(input.subSequence(done, match.start)).append(transform(match)); done = match.end }
        return text.append(input, done, input.length).toString()
    }
    fun split(input: CharSequence, limit: Int = 0): List<String> {
        val parts = ArrayList<String>()
        var done = 0
        val most = splitLimit(limit) - 1
        if (most > 0) for (match in findAll(input)) { parts.add(input.substring(done, match.start)); done = match.end; if (parts.size == most) break }
        parts.add(input.substring(done))
        return parts
    }
    fun splitToSequence(input: CharSequence, limit: Int = 0): Sequence<String> = split(input, limit).asSequence()
    override fun toString(): String = pattern

    companion object {
        fun fromLiteral(literal: String): Regex = Regex(literal, RegexOption.LITERAL)
        fun escape(literal: String): String = "\\Q" + literal.replace("\\E", "\\E\\\\E\\Q") + "\\E"
        fun escapeReplacement(literal: String): String = literal.replace("\\", "\\\\").replace("$", "\\$")
    }
}

private fun noGroup(index: Int): Nothing = throw IndexOutOfBoundsException("No group $index")

data class MatchGroup(val value: String, val range: IntRange)

class MatchGroupCollection internal constructor(private val regex: Regex, private val groups: List<MatchGroup?>) : AbstractCollection<MatchGroup?>() {
    override val size: Int get() = groups.size
    override fun iterator(): Iterator<MatchGroup?> = groups.iterator()
    operator fun get(index: Int): MatchGroup? = groups.getOrElse(index) { noGroup(index) }
    operator fun get(name: String): MatchGroup? = groups[regex.groupNamed(name)]
}

@JvmClass("kotlin.text.MatcherMatchResult")
class MatchResult internal constructor(private val regex: Regex, private val text: String, private val bounds: Array<Int>) {
    internal val start: Int = bounds[0]
    internal val end: Int = bounds[1]
    val range: IntRange get() = IntRange(start, end - 1)
    val value: String get() = text.substring(start, end)
    val groups: MatchGroupCollection get() = MatchGroupCollection(regex, List<MatchGroup?>(bounds.size / 2) { group(bounds[2 * it], bounds[2 * it + 1]) })
    val groupValues: List<String> get() = List<String>(bounds.size / 2) { groupValue(it) }
    val destructured: Destructured get() = Destructured(this)
    fun next(): MatchResult? { val from = if (start == end) end + 1 else end; return if (from > text.length) null else regex.find(text, from) }
    private fun groupValue(index: Int): String {
        if (index >= bounds.size / 2) noGroup(index)
        val from = bounds[2 * index]
        return if (from < 0) "" else text.substring(from, bounds[2 * index + 1])
    }
    private fun group(start: Int, end: Int): MatchGroup? = if (start < 0) null else MatchGroup(text.substring(start, end), IntRange(start, end - 1))

    internal fun expand(replacement: String): String {
        val expanded = StringBuilder()
        var at = 0
        while (at < replacement.length) {
            val c = replacement[at++]
            if (c == '\\') expanded.append(requireNotNull(replacement.getOrNull(at++)) { "character to be escaped is missing" })
            else if (c != '$') expanded.append(c)
            else if (replacement.startsWith("{", at)) {
                val name = replacement.substring(at + 1).substringBefore('}')
                expanded.append(groupValue(regex.groupNamed(name)))
                at += name.length + 2
            } else {
                require(at < replacement.length) { "Illegal group reference: group index is missing" }
                var index = requireNotNull(replacement[at++].digitToIntOrNull()) { "Illegal group reference" }
                while (at < replacement.length && replacement[at] in '0'..'9' && index * 10 + (replacement[at] - '0') < bounds.size / 2) index = index * 10 + (replacement[at++] - '0')
                expanded.append(groupValue(index))
            }
        }
        return expanded.toString()
    }

    class Destructured internal constructor(val match: MatchResult) {
        fun toList(): List<String> = match.groupValues.drop(1)
        operator fun component1(): String = match.groupValue(1)
        operator fun component2(): String = match.groupValue(2)
        operator fun component3(): String = match.groupValue(3)
        operator fun component4(): String = match.groupValue(4)
        operator fun component5(): String = match.groupValue(5)
        operator fun component6(): String = match.groupValue(6)
        operator fun component7(): String = match.groupValue(7)
        operator fun component8(): String = match.groupValue(8)
        operator fun component9(): String = match.groupValue(9)
        operator fun component10(): String = match.groupValue(10)
    }
}

fun String.toRegex(): Regex = Regex(this)
fun String.toRegex(option: RegexOption): Regex = Regex(this, option)
fun String.toRegex(options: Set<RegexOption>): Regex = Regex(this, options)
infix fun CharSequence.matches(regex: Regex): Boolean = regex.matches(this)
operator fun CharSequence.contains(regex: Regex): Boolean = regex.containsMatchIn(this)
fun CharSequence.replace(regex: Regex, replacement: String): String = regex.replace(this, replacement)
fun CharSequence.replace(regex: Regex, transform: (MatchResult) -> CharSequence): String = regex.replace(this, transform)
fun CharSequence.replaceFirst(regex: Regex, replacement: String): String = regex.replaceFirst(this, replacement)
fun CharSequence.split(regex: Regex, limit: Int = 0): List<String> = regex.split(this, limit)
