fun main() {
    object Cache
}
