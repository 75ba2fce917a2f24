fun main() {
    repeat(3) {
        if (it == 1) break
    }
}
