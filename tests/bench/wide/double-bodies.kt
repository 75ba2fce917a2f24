import kotlin.math.*

const val SIZE = 60_000

class Body(var x: Double, var y: Double, var vx: Double, var vy: Double, val mass: Double)

fun step(bodies: Array<Body>, dt: Double) {
    for (body in bodies) {
        for (other in bodies) {
            if (other === body) continue
            val dx = other.x - body.x
            val dy = other.y - body.y
            val squared = dx * dx + dy * dy + 0.5
            val pull = other.mass * dt / (squared * sqrt(squared))
            body.vx += dx * pull
            body.vy += dy * pull
        }
    }
    for (body in bodies) {
        body.x += body.vx * dt
        body.y += body.vy * dt
    }
}

fun main() {
    val bodies = Array(24) { Body(it % 6 * 2.0, it / 6 * 2.0, 0.0, 0.0, 1.0 + it % 3) }
    repeat(SIZE) { step(bodies, 0.001) }
    println((bodies.sumOf { abs(it.x) + abs(it.y) } * 1000).roundToLong())
}
