import kotlin.concurrent.thread

class Account(var balance: Int)

fun transfer(from: Account, to: Account) = synchronized(from) {
    synchronized(to) {
        from.balance -= 10
        to.balance += 10
    }
}

fun main() {
    val accounts = List(3) { Account(100) }
    val clerks = List(3) { thread { transfer(accounts[it], accounts[(it + 1) % 3]) } }
    clerks.forEach { it.join() }
    check(accounts.sumOf { it.balance } == 300)
}
