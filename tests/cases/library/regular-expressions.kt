fun show(vararg values: Any?) = println(values.joinToString(" | "))
fun fails(block: () -> Any?) = println(runCatching(block).fold({ "no failure: $it" }, { "$it" }))

fun all(pattern: String, text: String, vararg options: RegexOption) =
    println(pattern + "  " + Regex(pattern, options.toSet()).findAll(text).map { "${it.range.first}${it.groupValues}" }.toList())

fun main() {
    all("""\d+""", "a12 b345")
    all("""(\w+)@(\w+)\.com""", "ann@x.com, bo@y.com")
    all("a*", "baac")
    all("a+?b??", "aab")
    all("a++a|(?>b*)b|c{2,3}", "aaa bbb ccccc")
    all("(a|ab)(c|bcd)(d*)", "abcd")
    all("(a*)*b|(x)?y", "aab y")
    all("""\b\w(?=\w*s\b)|(?<!\w)z(?!a)|(?<=\$)\d+""", "cats dog za zo $15")
    all("""(\w)\1|(?<q>["']).*?\k<q>""", """book "a'b" 'c'""")
    all("""[a-f&&[^cd]]+|[\d.-]+|[]x]""", "abcdef 1.5-2 ]")
    all("""^\w+$""", "one\ntwo\r\nthree\n", RegexOption.MULTILINE)
    all("""\w+$""", "one\ntwo\n")
    all("é.b", "É\nB", RegexOption.IGNORE_CASE, RegexOption.DOT_MATCHES_ALL)
    all("(?i)a(?-i:b)c", "ABC AbC")
    all("""\p{Lu}\p{L}+|\p{Punct}|\x41\u0042|\Q.*\E""", "Émile, AB")
    all("a.c", "abc a.c", RegexOption.LITERAL)
    all("a b # letters", "ab", RegexOption.COMMENTS)
    all(".", "a😀")
    val date = Regex("""(?<year>\d{4})-(\d\d)""")
    val match = date.find("on 2024-05 or 2025-06")!!
    show(match.value, match.range, match.groups["year"], match.groups[2]?.value, match.groups.size, match.next()?.value, match.destructured.toList(), date.pattern, date.matchAt("x2024-05", 1)?.value)
    show("2024-05" matches date, date.matches("2024-055"), Regex("a|ab").matchEntire("ab")?.value, date in "x 1999-12", date.replace("2024-05!", "$2/\${year} \\$"), date.replace("2024-05") { it.value.reversed() })
    show("a1b22c".split(Regex("\\d+")), "a1b2c".split(Regex("\\d"), 2), "abc".split(Regex("")), " a  b".split("\\s+".toRegex()), "aaa".replaceFirst(Regex("a"), "b"), Regex.escape("a.b"), "camelCaseName".split(Regex("(?=[A-Z])")))
    for (bad in listOf("(a", "a)", "[a", "*a", "a{2", "\\y", "[z-a]", "a{3,1}", "\\p{Foo}")) fails { Regex(bad) }
    fails { date.replace("2024-05", "$3") }
    fails { match.groups["month"] }
}
