fun main() {
    val list = ArrayList<Int>()
    list.add(element = 1)
    val map = HashMap<Int, Int>()
    map.put(key = 1, value = 2)
    println("$list $map")
}
