fun compute() {
    return 42
}
fun main() = compute()
