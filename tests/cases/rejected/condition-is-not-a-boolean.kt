fun main() {
    var left = 3
    while (left) left--
}
