class Money(val cents: Int) { fun plus(other: Money) = Money(cents + other.cents) }
fun main() {
    println(Money(1) + Money(2))
}
