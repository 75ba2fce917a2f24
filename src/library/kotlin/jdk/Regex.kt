package java.util.regex

class PatternSyntaxException internal constructor(message: String) : IllegalArgumentException(message)
