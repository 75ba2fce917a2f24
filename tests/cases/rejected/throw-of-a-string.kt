fun main() {
    throw "failed"
}
