// For each of: Byte Short
package kotlin.experimental

infix fun T.and(other: T): T = (toInt() and other.toInt()).toElem()
infix fun T.or(other: T): T = (toInt() or other.toInt()).toElem()
infix fun T.xor(other: T): T = (toInt() xor other.toInt()).toElem()
fun T.inv(): T = toInt().inv().toElem()
